//! Runs a program under `ptrace`, and follows its secrets through every instruction.
//!
//! The program marks its secrets with Valgrind's client requests. The tracer reports each place
//! where one reaches a branch, an address, a division or the mask of a memory access. It exits with
//! 99 if there is such a place, and with 1 if the program fails or does what the tracer cannot model.

#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod tracer;

use std::process::ExitCode;

#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
fn main() -> ExitCode {
    const LEAK: u8 = 99;

    let mut arguments = std::env::args_os().skip(1);
    let Some(program) = arguments.next() else {
        eprintln!("usage: trace PROGRAM [ARGUMENT...]");
        return ExitCode::FAILURE;
    };
    match tracer::run(std::process::Command::new(program).args(arguments)) {
        Ok(summary) => {
            println!("{summary}");
            ExitCode::from(if summary.leaks == 0 { 0 } else { LEAK })
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

#[cfg(not(all(target_arch = "x86_64", target_os = "linux")))]
fn main() -> ExitCode {
    eprintln!("the tracer needs x86-64 Linux");
    ExitCode::FAILURE
}
