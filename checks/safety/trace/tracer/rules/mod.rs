//! What each instruction does with secrets.
//!
//! By default, all that an instruction writes is secret if anything that it reads is. The other
//! rules only spare false reports, where compilers keep public and secret bytes side by side.

mod choice;
mod flow;
mod leaks;
mod masks;
mod operands;
mod scope;
#[cfg(test)]
mod tests;

use anyhow::{Result, ensure};
use iced_x86::{
    Decoder, DecoderOptions, Instruction, InstructionInfo, InstructionInfoFactory, OpAccess,
    Register,
};

use super::shadow::Shadow;
use choice::Rule;
pub use leaks::Leak;

/// What the process holds before an instruction, for its addresses, count, mask, order or condition.
pub trait Values {
    /// All 64 bits of an integer or mask register, or the base of a segment.
    fn integer(&mut self, register: Register) -> Result<u64>;

    /// The bytes of a vector register.
    fn vector(&mut self, register: Register) -> Result<Vec<u8>>;

    /// The bytes at an address.
    fn memory(&mut self, address: u64, len: usize) -> Result<Vec<u8>>;

    /// The bits of `rflags`.
    fn flags(&mut self) -> Result<u64>;
}

/// An instruction that the rules can model.
pub struct Operation {
    pub instruction: Instruction,
    info: InstructionInfo,
    rule: Rule,
}

/// One run of an instruction.
struct Step<'a> {
    instruction: &'a Instruction,
    info: &'a InstructionInfo,
    rule: Rule,
    shadow: &'a mut Shadow,
    values: &'a mut dyn Values,
}

impl Operation {
    /// Decodes the instruction that `code` starts with.
    pub fn decode(code: &[u8], address: u64) -> Result<Self> {
        let instruction = Decoder::with_ip(64, code, address, DecoderOptions::NONE).decode();
        let info = InstructionInfoFactory::new().info(&instruction).clone();
        let is_modelled = scope::is_modelled(&instruction, &info);
        ensure!(is_modelled, "cannot model `{instruction}`");
        Ok(Self {
            rule: Rule::of(&instruction),
            instruction,
            info,
        })
    }

    /// Does to `shadow` what the instruction is about to do, and tells whether it leaks.
    pub fn follow(&self, shadow: &mut Shadow, values: &mut dyn Values) -> Result<Option<Leak>> {
        let mut step = Step {
            instruction: &self.instruction,
            info: &self.info,
            rule: self.rule,
            shadow,
            values,
        };
        let leak = step.leak()?;
        step.propagate()?;
        Ok(leak)
    }

    /// The full registers that the instruction may change.
    pub fn written_registers(&self) -> impl Iterator<Item = Register> {
        let used = self.info.used_registers().iter();
        used.filter(|used| writes(used.access()))
            .map(|used| used.register().full_register())
    }
}

/// Whether the old value counts. It does in a conditional write, which may keep it.
fn reads(access: OpAccess) -> bool {
    use OpAccess::{NoMemAccess, None, Write};
    !matches!(access, None | NoMemAccess | Write)
}

fn writes(access: OpAccess) -> bool {
    use OpAccess::{CondWrite, ReadCondWrite, ReadWrite, Write};
    matches!(access, Write | CondWrite | ReadWrite | ReadCondWrite)
}
