//! The inputs that change an instruction's time, or the memory that it touches.

use std::fmt;

use anyhow::Result;
use iced_x86::{FlowControl, Mnemonic, OpKind, Register};

use super::{Rule, Step};

/// What a secret has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Leak {
    /// A condition, a target, the count of a repeated instruction, or a mode of the CPU.
    Branch,
    Address,
    /// An operand of a division or of a square root.
    Division,
    /// The mask of an instruction with an operand in memory.
    Mask,
}

impl Step<'_> {
    pub fn leak(&mut self) -> Result<Option<Leak>> {
        Ok(if self.has_secret_address() {
            Some(Leak::Address)
        } else if !self.info.used_memory().is_empty() && self.has_secret_mask() {
            Some(Leak::Mask)
        } else if self.has_secret_branch()? {
            Some(Leak::Branch)
        } else if divides(self.instruction.mnemonic()) && self.has_secret_input()? {
            Some(Leak::Division)
        } else {
            None
        })
    }

    fn has_secret_address(&self) -> bool {
        let instruction = self.instruction;
        // A prefetch has an operand in memory, but does not count as using it.
        let touches_operand = instruction.op_kinds().any(|kind| kind == OpKind::Memory)
            && !matches!(instruction.mnemonic(), Mnemonic::Lea | Mnemonic::Nop);
        let named =
            touches_operand.then(|| [instruction.memory_base(), instruction.memory_index()]);
        let used = self.info.used_memory().iter();
        let addresses = used.map(|used| [used.base(), used.index()]).chain(named);
        addresses.flatten().any(|r| self.shadow.register(r) != 0)
    }

    fn has_secret_branch(&mut self) -> Result<bool> {
        if self.rule == Rule::LoadMxcsr {
            return Ok(self.read(0)? >> 1 != 0);
        }
        if self.rule == Rule::String {
            return Ok(self.repeats() && self.shadow.register(Register::RCX) != 0);
        }
        Ok(self.instruction.flow_control() != FlowControl::Next && self.has_secret_input()?)
    }
}

#[rustfmt::skip]
fn divides(mnemonic: Mnemonic) -> bool {
    use Mnemonic::*;
    matches!(
        mnemonic,
        Div | Idiv
        | Divss | Divsd | Divps | Divpd | Vdivss | Vdivsd | Vdivps | Vdivpd
        | Sqrtss | Sqrtsd | Sqrtps | Sqrtpd | Vsqrtss | Vsqrtsd | Vsqrtps | Vsqrtpd
    )
}

impl fmt::Display for Leak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Branch => "branch",
            Self::Address => "address",
            Self::Division => "division",
            Self::Mask => "mask",
        })
    }
}
