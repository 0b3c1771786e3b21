//! Which bytes of the registers and of memory, and which flags, depend on a secret.

use std::collections::HashMap;

use iced_x86::Register;

/// A set of the bytes of a value, with bit `i` for byte `i`. Mostly, the secret ones.
pub type Bytes = u64;

/// The bytes of a line of the memory's shadow, and of the widest value.
pub const LINE: usize = Bytes::BITS as usize;

/// The first `len` bytes.
pub fn first(len: usize) -> Bytes {
    !Bytes::MAX.unbounded_shl(len as u32)
}

/// Every byte, or none.
pub fn all_if(condition: bool) -> Bytes {
    if condition { Bytes::MAX } else { 0 }
}

/// At first, nothing is secret.
pub struct Shadow {
    /// By full register, such as `rax` or `zmm0`.
    registers: Vec<Bytes>,
    /// The secret flags, as `RflagsBits`.
    pub flags: u32,
    lines: HashMap<u64, Bytes>,
}

impl Default for Shadow {
    fn default() -> Self {
        Self {
            registers: vec![0; Register::values().len()],
            flags: 0,
            lines: HashMap::new(),
        }
    }
}

impl Shadow {
    pub fn register(&self, register: Register) -> Bytes {
        let (index, shift) = place(register);
        self.registers[index] >> shift & first(register.size())
    }

    /// Sets the bytes that `register` names, and keeps the rest of the full register.
    pub fn set_register(&mut self, register: Register, secret: Bytes) {
        let (index, shift) = place(register);
        let named = first(register.size()) << shift;
        self.registers[index] = self.registers[index] & !named | secret << shift & named;
    }

    /// The secret bytes of a value of up to [`LINE`] bytes.
    pub fn load(&self, address: u64, len: usize) -> Bytes {
        let (line, shift) = split(address);
        let get = |line| u128::from(self.lines.get(&line).copied().unwrap_or(0));
        ((get(line + 1) << LINE | get(line)) >> shift) as Bytes & first(len)
    }

    /// Sets the `written` bytes of the value at `address`.
    pub fn store(&mut self, address: u64, written: Bytes, secret: Bytes) {
        let (line, shift) = split(address);
        let [written, secret] = [written, secret & written].map(|b| u128::from(b) << shift);
        for (line, half) in [(line, 0), (line + 1, LINE)] {
            let (written, secret) = ((written >> half) as Bytes, (secret >> half) as Bytes);
            if written != 0 {
                let bytes = self.lines.entry(line).or_default();
                *bytes = *bytes & !written | secret;
            }
        }
    }

    /// Marks any number of bytes.
    pub fn fill(&mut self, address: u64, len: u64, is_secret: bool) {
        for offset in (0..len).step_by(LINE) {
            let len = (len - offset).min(LINE as u64) as usize;
            self.store(address + offset, first(len), all_if(is_secret));
        }
    }
}

/// The index of the full register, and the byte of it at which `register` starts.
fn place(register: Register) -> (usize, u32) {
    use Register::{AH, BH, CH, DH};
    let is_high = matches!(register, AH | BH | CH | DH);
    (register.full_register() as usize, is_high.into())
}

fn split(address: u64) -> (u64, u64) {
    (address / LINE as u64, address % LINE as u64)
}
