//! The few system calls that can neither move a secret nor change the code.

use anyhow::{Result, bail, ensure};
use iced_x86::Register::{R8, R9, R10, R11, RAX, RCX, RDI, RDX, RSI};
use nix::libc;

use super::rules::Values;
use super::shadow::{Shadow, all_if};

/// Follows the `syscall` that is next. Returns the status if it would end the program.
///
/// Memory that the kernel writes or maps keeps its old shadow, which errs towards a report.
pub fn follow(values: &mut impl Values, shadow: &mut Shadow) -> Result<Option<i32>> {
    let number = values.integer(RAX)? as i64;
    let count = match number {
        libc::SYS_gettid => 0,
        libc::SYS_brk | libc::SYS_exit_group => 1,
        libc::SYS_munmap | libc::SYS_sigaltstack => 2,
        libc::SYS_write => 3,
        libc::SYS_mmap if maps_plain_memory(values)? => 6,
        _ => bail!("cannot follow system call {number}"),
    };
    for &register in &[RAX, RDI, RSI, RDX, R10, R8, R9][..=count] {
        let secret = shadow.register(register);
        ensure!(secret == 0, "system call {number} takes a secret");
    }
    if number == libc::SYS_exit_group {
        return Ok(Some(values.integer(RDI)? as i32));
    }
    // The instruction saves its return address and the flags.
    shadow.set_register(RCX, 0);
    shadow.set_register(R11, all_if(shadow.flags != 0));
    Ok(None)
}

fn maps_plain_memory(values: &mut impl Values) -> Result<bool> {
    Ok(values.integer(RDX)? as i32 & libc::PROT_EXEC == 0
        && values.integer(R10)? as i32 == libc::MAP_PRIVATE | libc::MAP_ANONYMOUS)
}
