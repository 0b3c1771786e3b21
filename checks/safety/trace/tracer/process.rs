//! A child process under `ptrace`.

#![expect(unsafe_code, reason = "ptrace")]

use std::fs::{self, File};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use nix::errno::Errno;
use nix::libc::{self, user_regs_struct};
use nix::sched::{CpuSet, sched_getcpu, sched_setaffinity};
use nix::sys::ptrace::{self, Options};
use nix::sys::signal::Signal;
use nix::sys::wait::{WaitStatus, waitpid};
use nix::unistd::Pid;

const INT3: u8 = 0xcc;

/// A stopped child, which dies with the tracer.
pub struct Process {
    pid: Pid,
    memory: File,
    registers: user_regs_struct,
}

/// A part of a file in the child's memory.
pub struct Mapping {
    pub addresses: Range<u64>,
    pub is_code: bool,
    pub file: PathBuf,
}

impl Process {
    /// Starts `command`, and stops it before its first instruction.
    pub fn spawn(command: &mut Command) -> Result<Self> {
        // The two processes take turns, which is several times faster on one core.
        let mut core = CpuSet::new();
        core.set(sched_getcpu()?)?;
        sched_setaffinity(Pid::this(), &core)?;

        // Lazy binding uses `xsave`, and a backtrace reads files. The tracer can follow neither.
        command.env("LD_BIND_NOW", "1").env("RUST_BACKTRACE", "0");
        // SAFETY: the closure makes one system call, and neither allocates nor locks.
        unsafe { command.pre_exec(|| Ok(ptrace::traceme()?)) };
        let child = command
            .spawn()
            .with_context(|| format!("starting {}", command.get_program().display()))?;

        let pid = Pid::from_raw(child.id().try_into()?);
        let registers = wait_for_trap(pid)?;
        ptrace::setoptions(pid, Options::PTRACE_O_EXITKILL)?;
        let path = format!("/proc/{pid}/mem");
        Ok(Self {
            pid,
            memory: File::options().read(true).write(true).open(path)?,
            registers,
        })
    }

    /// Runs one instruction.
    pub fn step(&mut self) -> Result<()> {
        ptrace::step(self.pid, None)?;
        self.registers = wait_for_trap(self.pid)?;
        Ok(())
    }

    /// Runs at full speed, and stops before the instruction at any of `addresses`.
    pub fn run_to(&mut self, addresses: &[u64]) -> Result<()> {
        let mut originals = Vec::new();
        for &address in addresses {
            originals.push((address, self.read(address, 1)?));
            self.write(address, &[INT3])?;
        }
        ptrace::cont(self.pid, None)?;
        let mut registers = wait_for_trap(self.pid)?;
        for (address, original) in originals {
            self.write(address, &original)?;
        }
        registers.rip -= 1;
        ensure!(addresses.contains(&registers.rip), "the program trapped");
        self.set_registers(registers)
    }

    pub fn registers(&self) -> &user_regs_struct {
        &self.registers
    }

    pub fn set_registers(&mut self, registers: user_regs_struct) -> Result<()> {
        self.registers = registers;
        Ok(ptrace::setregs(self.pid, registers)?)
    }

    /// The vector and mask registers, as `xsave` lays them out.
    pub fn extended_state(&self) -> Result<Vec<u8>> {
        const NT_X86_XSTATE: usize = 0x202;
        let mut state = vec![0u8; 4096];
        let mut buffer = libc::iovec {
            iov_base: state.as_mut_ptr().cast(),
            iov_len: state.len(),
        };
        let pid = self.pid.as_raw();
        // SAFETY: the kernel writes only to `buffer` and to the bytes that it describes.
        Errno::result(unsafe {
            libc::ptrace(libc::PTRACE_GETREGSET, pid, NT_X86_XSTATE, &raw mut buffer)
        })?;
        state.truncate(buffer.iov_len);
        Ok(state)
    }

    /// Reads `len` bytes, or as many as are mapped.
    pub fn read(&self, address: u64, len: usize) -> Result<Vec<u8>> {
        let mut bytes = vec![0; len];
        let len = self.memory.read_at(&mut bytes, address)?;
        bytes.truncate(len);
        Ok(bytes)
    }

    pub fn write(&self, address: u64, bytes: &[u8]) -> Result<()> {
        Ok(self.memory.write_all_at(bytes, address)?)
    }

    pub fn threads(&self) -> Result<usize> {
        Ok(fs::read_dir(format!("/proc/{}/task", self.pid))?.count())
    }

    /// The files in memory, lowest address first.
    pub fn mappings(&self) -> Result<Vec<Mapping>> {
        let mut mappings = Vec::new();
        for line in fs::read_to_string(format!("/proc/{}/maps", self.pid))?.lines() {
            let Some(path) = line.find('/') else { continue };
            let [start, end, access, ..] = Vec::from_iter(line.splitn(3, [' ', '-']))[..] else {
                bail!("cannot read the mapping {line}");
            };
            mappings.push(Mapping {
                addresses: u64::from_str_radix(start, 16)?..u64::from_str_radix(end, 16)?,
                is_code: access.as_bytes()[2] == b'x',
                file: line[path..].into(),
            });
        }
        Ok(mappings)
    }

    /// The addresses at which the program's own code has `sequence`.
    pub fn search_program(&self, sequence: &[u8]) -> Result<Vec<u64>> {
        let program = fs::read_link(format!("/proc/{}/exe", self.pid))?;
        let mut found = Vec::new();
        for mapping in self.mappings()? {
            if mapping.is_code && mapping.file == program {
                let Range { start, end } = mapping.addresses;
                let code = self.read(start, (end - start).try_into()?)?;
                let places = (start..).zip(code.windows(sequence.len()));
                found.extend(places.filter_map(|(at, bytes)| (bytes == sequence).then_some(at)));
            }
        }
        Ok(found)
    }
}

fn wait_for_trap(pid: Pid) -> Result<user_regs_struct> {
    match waitpid(pid, None)? {
        WaitStatus::Stopped(_, Signal::SIGTRAP) => Ok(ptrace::getregs(pid)?),
        WaitStatus::Exited(_, status) => bail!("the program exited with status {status}"),
        WaitStatus::Stopped(_, signal) | WaitStatus::Signaled(_, signal, _) => {
            bail!("the program got {signal}")
        }
        other => bail!("the program stopped with {other:?}"),
    }
}
