//! The loop that takes the program and its shadow through each instruction.

mod cpu;
mod process;
mod report;
mod requests;
mod rules;
mod shadow;
mod system_calls;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use iced_x86::Mnemonic;

use cpu::Cpu;
use process::Process;
use report::{Report, Summary};
use rules::Operation;
use shadow::Shadow;

/// The bytes of the longest instruction.
const LONGEST: usize = 15;

/// What an address in the code holds.
enum Code {
    Request,
    Operation(Operation),
}

struct Tracer {
    cpu: Cpu,
    shadow: Shadow,
    report: Report,
    /// Everything decoded so far. No system call that could change the code is allowed.
    code: HashMap<u64, Code>,
}

/// Traces `command` from its first client request, before which nothing is secret, to its end.
pub fn run(command: &mut Command) -> Result<Summary> {
    let mut process = Process::spawn(command)?;
    process
        .run_to(&process.search_program(requests::SEQUENCE)?)
        .context("waiting for a client request")?;
    ensure!(process.threads()? == 1, "cannot follow a second thread");

    let mut tracer = Tracer {
        report: Report::new(process.mappings()?),
        cpu: Cpu::new(process),
        shadow: Shadow::default(),
        code: HashMap::new(),
    };
    loop {
        let address = tracer.cpu.address();
        match tracer.advance() {
            Ok(None) => {}
            Ok(Some(0)) => return Ok(tracer.report.summary()),
            Ok(Some(status)) => bail!("the program exited with status {status}"),
            Err(error) => bail!("{error:#}\n{}", tracer.report.trail(address)),
        }
    }
}

impl Tracer {
    /// Follows one instruction. Returns the exit status if it was the last.
    fn advance(&mut self) -> Result<Option<i32>> {
        let Self { cpu, shadow, .. } = self;
        let code = match self.code.entry(cpu.address()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(decode(cpu)?),
        };
        let Code::Operation(operation) = code else {
            requests::answer(cpu, shadow)?;
            return Ok(None);
        };

        let instruction = &operation.instruction;
        if instruction.mnemonic() == Mnemonic::Syscall {
            if let Some(status) = system_calls::follow(cpu, shadow)? {
                return Ok(Some(status));
            }
        } else if let Some(leak) = operation.follow(shadow, cpu)? {
            self.report.leak(leak, instruction);
        }
        self.report.pass(instruction);
        cpu.execute(operation)?;
        Ok(None)
    }
}

fn decode(cpu: &Cpu) -> Result<Code> {
    let bytes = cpu.code(LONGEST.max(requests::SEQUENCE.len()))?;
    if bytes.starts_with(requests::SEQUENCE) {
        return Ok(Code::Request);
    }
    Operation::decode(&bytes, cpu.address()).map(Code::Operation)
}
