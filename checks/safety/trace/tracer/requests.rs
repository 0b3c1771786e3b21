//! Answers to Valgrind's client requests, so that one program serves both tools.

use anyhow::{Result, bail};
use iced_x86::Register;

use super::cpu::Cpu;
use super::shadow::Shadow;

/// `rol rdi` by 3, 13, 61 and 51, then `xchg rbx, rbx`.
pub const SEQUENCE: &[u8] =
    b"\x48\xc1\xc7\x03\x48\xc1\xc7\x0d\x48\xc1\xc7\x3d\x48\xc1\xc7\x33\x48\x87\xdb";

const RUNNING_ON_VALGRIND: u64 = 0x1001;
const MAKE_UNDEFINED: u64 = 0x4d43_0001;
const MAKE_DEFINED: u64 = 0x4d43_0002;
const GET_VALIDITY: u64 = 0x4d43_0008;

/// Serves the request that `rax` points to, answers 1 in `rdx`, and moves past the sequence.
pub fn answer(cpu: &mut Cpu, shadow: &mut Shadow) -> Result<()> {
    cpu.with_process(|process| {
        let mut registers = *process.registers();
        let request = process.read(registers.rax, 4 * size_of::<u64>())?;
        let words = request.as_chunks().0.iter().copied();
        match Vec::from_iter(words.map(u64::from_le_bytes))[..] {
            [RUNNING_ON_VALGRIND, ..] => {}
            [MAKE_UNDEFINED, address, len, _] => shadow.fill(address, len, true),
            [MAKE_DEFINED, address, len, _] => shadow.fill(address, len, false),
            [GET_VALIDITY, source, target, len] => {
                let bits = |address| 0xff * shadow.load(address, 1) as u8;
                process.write(target, &Vec::from_iter((source..source + len).map(bits)))?;
                shadow.fill(target, len, false);
            }
            ref other => bail!("cannot answer the client request {other:x?}"),
        }
        shadow.set_register(Register::RDX, 0);
        registers.rdx = 1;
        registers.rip += SEQUENCE.len() as u64;
        process.set_registers(registers)
    })
}
