//! The values of the registers before the instruction that the tracer has reached.
//!
//! A stop costs far more than following an instruction. So in straight-line code the process
//! lags behind, and catches up only when a rule asks for a register that has been written since.
//! Every branch is single-stepped, so the path is always the one that the CPU took.

use std::arch::x86_64::__cpuid_count;
use std::sync::LazyLock;

use anyhow::{Result, bail};
use iced_x86::{FlowControl, Register};

use super::process::Process;
use super::rules::{Operation, Values};

/// Where `xsave` puts each of its first components. Makers of CPUs differ.
static OFFSETS: LazyLock<[usize; 8]> =
    LazyLock::new(|| std::array::from_fn(|i| __cpuid_count(0xd, i as u32).ebx as usize));
const XMM_OFFSET: usize = 160;
const YMM_TOPS: usize = 2;
const MASKS: usize = 5;
const ZMM_TOPS: usize = 6;
const HIGH_ZMMS: usize = 7;

pub struct Cpu {
    process: Process,
    address: u64,
    /// The registers that the instructions between the process and `address` write.
    stale: Vec<Register>,
    /// The vector and mask registers where the process stands, once asked for.
    extended: Option<Vec<u8>>,
}

impl Cpu {
    pub fn new(process: Process) -> Self {
        Self {
            address: process.registers().rip,
            process,
            stale: Vec::new(),
            extended: None,
        }
    }

    /// The address of the next instruction.
    pub fn address(&self) -> u64 {
        self.address
    }

    /// Up to `len` bytes from there.
    pub fn code(&self, len: usize) -> Result<Vec<u8>> {
        self.process.read(self.address, len)
    }

    /// Moves past `operation`, which is the next instruction.
    pub fn execute(&mut self, operation: &Operation) -> Result<()> {
        if operation.instruction.flow_control() != FlowControl::Next {
            return self.with_process(Process::step);
        }
        for register in operation.written_registers() {
            if !self.stale.contains(&register) {
                self.stale.push(register);
            }
        }
        self.address = operation.instruction.next_ip();
        Ok(())
    }

    /// Lets the process catch up, hands it to `action`, and goes on from where that leaves it.
    pub fn with_process(&mut self, action: impl FnOnce(&mut Process) -> Result<()>) -> Result<()> {
        self.catch_up()?;
        action(&mut self.process)?;
        self.address = self.process.registers().rip;
        self.extended = None;
        Ok(())
    }

    fn catch_up(&mut self) -> Result<()> {
        if self.process.registers().rip != self.address {
            self.process.run_to(&[self.address])?;
            self.stale.clear();
            self.extended = None;
        }
        Ok(())
    }

    fn refresh(&mut self, register: Register) -> Result<()> {
        if self.stale.contains(&register.full_register()) {
            self.catch_up()?;
        }
        Ok(())
    }

    fn extended(&mut self) -> Result<&[u8]> {
        Ok(match &mut self.extended {
            Some(state) => state,
            unread => unread.insert(self.process.extended_state()?),
        })
    }
}

impl Values for Cpu {
    fn integer(&mut self, register: Register) -> Result<u64> {
        self.refresh(register)?;
        if register.is_k() {
            let masks = self.extended()?[OFFSETS[MASKS]..].as_chunks().0;
            return Ok(u64::from_le_bytes(masks[register.number()]));
        }
        let r = self.process.registers();
        Ok(match register {
            Register::CS | Register::DS | Register::ES | Register::SS => 0,
            Register::FS => r.fs_base,
            Register::GS => r.gs_base,
            _ if register.is_gpr64() || register.is_gpr32() => [
                r.rax, r.rcx, r.rdx, r.rbx, r.rsp, r.rbp, r.rsi, r.rdi, //
                r.r8, r.r9, r.r10, r.r11, r.r12, r.r13, r.r14, r.r15,
            ][register.number()],
            _ => bail!("cannot read {register:?}"),
        })
    }

    fn vector(&mut self, register: Register) -> Result<Vec<u8>> {
        self.refresh(register)?;
        let parts: &[_] = match register.number() {
            n @ ..16 => &[
                (XMM_OFFSET + 16 * n, 16),
                (OFFSETS[YMM_TOPS] + 16 * n, 16),
                (OFFSETS[ZMM_TOPS] + 32 * n, 32),
            ],
            n => &[(OFFSETS[HIGH_ZMMS] + 64 * (n - 16), 64)],
        };
        let state = self.extended()?;
        let bytes = parts.iter().flat_map(|&(at, len)| &state[at..][..len]);
        Ok(bytes.take(register.size()).copied().collect())
    }

    fn memory(&mut self, address: u64, len: usize) -> Result<Vec<u8>> {
        self.catch_up()?;
        self.process.read(address, len)
    }

    fn flags(&mut self) -> Result<u64> {
        self.catch_up()?;
        Ok(self.process.registers().eflags)
    }
}
