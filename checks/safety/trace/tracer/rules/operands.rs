//! Reading and writing the shadows of an instruction's operands.

use anyhow::Result;
use iced_x86::{EncodingKind, OpKind, Register, UsedMemory};

use super::{Step, reads};
use crate::tracer::shadow::{Bytes, all_if, first};

impl Step<'_> {
    /// Whether any register, memory or flag that the instruction reads is secret.
    pub fn has_secret_input(&mut self) -> Result<bool> {
        let mut secret = all_if(self.has_secret_flag());
        for used in self.info.used_registers() {
            if reads(used.access()) {
                secret |= self.shadow.register(used.register());
            }
        }
        for used in self.info.used_memory() {
            if reads(used.access()) {
                secret |= self.load(used)?;
            }
        }
        Ok(secret != 0)
    }

    pub fn has_secret_flag(&self) -> bool {
        self.shadow.flags & self.instruction.rflags_read() != 0
    }

    /// The bytes in an operand.
    pub fn width(&self, operand: u32) -> usize {
        match self.instruction.op_kind(operand) {
            OpKind::Register => self.instruction.op_register(operand).size(),
            _ => self.instruction.memory_size().size(),
        }
    }

    /// The secret bytes of an operand.
    pub fn read(&mut self, operand: u32) -> Result<Bytes> {
        let instruction = self.instruction;
        Ok(match instruction.op_kind(operand) {
            OpKind::Register => self.shadow.register(instruction.op_register(operand)),
            OpKind::Memory if instruction.is_broadcast() => all_if(self.load(&self.named())? != 0),
            OpKind::Memory => self.load(&self.named())?,
            _ => 0,
        })
    }

    /// Writes a whole operand, and the zeros that the CPU puts above it.
    pub fn write(&mut self, operand: u32, secret: Bytes) -> Result<()> {
        if self.instruction.op_kind(operand) == OpKind::Memory {
            return self.store(&self.named(), Bytes::MAX, secret);
        }
        let register = self.instruction.op_register(operand);
        let is_legacy = self.instruction.encoding() == EncodingKind::Legacy;
        if register.is_gpr32() || register.is_vector_register() && !is_legacy {
            self.shadow.set_register(register.full_register(), 0);
        }
        self.shadow.set_register(register, secret);
        Ok(())
    }

    /// The memory that an operand names. It comes before any that is implied, such as the stack.
    pub fn named(&self) -> UsedMemory {
        self.info.used_memory()[0]
    }

    pub fn load(&mut self, memory: &UsedMemory) -> Result<Bytes> {
        let size = memory.memory_size().size();
        let mut secret = 0;
        for i in 0..self.places() {
            let address = self.address(memory, i)?;
            secret |= self.shadow.load(address, size) << (i * size);
        }
        Ok(secret)
    }

    pub fn store(&mut self, memory: &UsedMemory, written: Bytes, secret: Bytes) -> Result<()> {
        let size = memory.memory_size().size();
        for i in 0..self.places() {
            let address = self.address(memory, i)?;
            let written = written >> (i * size) & first(size);
            self.shadow.store(address, written, secret >> (i * size));
        }
        Ok(())
    }

    /// The address of `memory`, or of that lane of it in a gather or a scatter.
    pub fn address(&mut self, memory: &UsedMemory, lane: usize) -> Result<u64> {
        let mut failure = None;
        let address = memory.try_virtual_address(lane, |register, lane, size| {
            let value = self.value(register, lane, size);
            value.map_err(|error| failure = Some(error)).ok()
        });
        address.ok_or_else(|| failure.expect("only a register can fail"))
    }

    /// The addresses in a memory operand.
    fn places(&self) -> usize {
        if self.instruction.is_vsib() {
            self.lanes().count
        } else {
            1
        }
    }

    fn value(&mut self, register: Register, lane: usize, size: usize) -> Result<u64> {
        if !register.is_vector_register() {
            return self.values.integer(register);
        }
        let mut bytes = [0; 8];
        bytes[..size].copy_from_slice(&self.values.vector(register)?[lane * size..][..size]);
        Ok(u64::from_le_bytes(bytes))
    }
}
