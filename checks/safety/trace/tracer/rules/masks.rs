//! The lanes that a mask selects, be it a mask register or the signs of a vector.

use anyhow::Result;
use iced_x86::{MemorySize, Mnemonic, OpKind, Register};

use super::{Rule, Step};
use crate::tracer::shadow::{Bytes, LINE, first};

/// How a mask divides a vector.
#[derive(Clone, Copy)]
pub struct Lanes {
    pub size: usize,
    pub count: usize,
}

impl Lanes {
    /// The bytes of each lane.
    pub fn each(self) -> impl Iterator<Item = Bytes> {
        (0..self.count).map(move |i| first(self.size) << (i * self.size))
    }
}

impl Step<'_> {
    /// The lanes of the instruction. Where they are not known, every byte counts as one.
    pub fn lanes(&self) -> Lanes {
        let instruction = self.instruction;
        let memory = instruction.memory_size();
        let registers = (0..instruction.op_count()).map(|i| instruction.op_register(i));
        let vectors = registers.filter(|register| register.is_vector_register());
        let width = vectors.map(Register::size).max().unwrap_or(LINE);

        let size = match self.rule {
            Rule::Mix => 1,
            // Such a form does not tell its lanes, and none is wider than this.
            Rule::Lanewise if memory == MemorySize::Unknown => 8,
            _ => memory.element_size().max(1),
        };
        let count = match instruction.vsib() {
            Some(has_long_indices) => {
                let index_size = if has_long_indices { 8 } else { 4 };
                (width / size).min(instruction.memory_index().size() / index_size)
            }
            None if self.rule == Rule::StoreLanes => memory.element_count(),
            None => width / size,
        };
        Lanes { size, count }
    }

    /// Whether a secret decides which lanes take part. Compilers leave junk above the last lane.
    pub fn has_secret_mask(&self) -> bool {
        match self.mask() {
            None => false,
            Some(mask) if mask.is_k() => {
                self.shadow.register(mask) & first(self.lanes().count.div_ceil(8)) != 0
            }
            Some(mask) => self.shadow.register(mask) != 0,
        }
    }

    /// The bytes of the lanes that take part.
    pub fn selected(&mut self) -> Result<Bytes> {
        let Some(mask) = self.mask() else {
            return Ok(Bytes::MAX);
        };
        let lanes = self.lanes();
        let bits = if mask.is_k() {
            self.values.integer(mask)?
        } else {
            let vector = self.values.vector(mask)?;
            let signs = vector.rchunks(lanes.size).map(|l| l[lanes.size - 1] >> 7);
            signs.fold(0, |bits, sign| bits << 1 | u64::from(sign))
        };
        let selected = lanes.each().zip(0..).filter(|(_, i)| bits >> i & 1 == 1);
        Ok(selected.map(|(bytes, _)| bytes).sum())
    }

    /// Whether the other lanes of the target keep their values. If not, they become zero.
    pub fn merges(&self) -> bool {
        let instruction = self.instruction;
        let is_register = instruction.op0_kind() == OpKind::Register;
        instruction.is_vsib()
            || instruction.has_op_mask() && instruction.merging_masking() && is_register
    }

    pub fn mask(&self) -> Option<Register> {
        use Mnemonic::{Vmaskmovpd, Vmaskmovps, Vpmaskmovd, Vpmaskmovq};
        let instruction = self.instruction;
        match instruction.mnemonic() {
            _ if instruction.has_op_mask() => Some(instruction.op_mask()),
            _ if instruction.is_vsib() => Some(instruction.op2_register()),
            Vmaskmovps | Vmaskmovpd | Vpmaskmovd | Vpmaskmovq => Some(instruction.op1_register()),
            _ => None,
        }
    }
}
