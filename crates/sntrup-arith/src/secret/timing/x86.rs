//! Some Intel CPUs multiply vectors a cycle slower for certain data, unless MXCSR has one value.
//! Intel calls this MXCSR Configuration Dependent Timing.

#![expect(unsafe_code, reason = "a control register")]

use core::arch::asm;

/// The usual rounding and masks, with every exception flag already raised.
const FIXED: u32 = 0x1FBF;

/// Keeps that value on this thread until it is dropped.
pub(crate) struct FixedTiming {
    callers: u32,
}

impl FixedTiming {
    #[inline(always)]
    pub(crate) fn enter() -> Self {
        let mut callers = 0;
        // SAFETY: the new value has the control bits that Rust assumes, and the block may change
        // flags. The fence keeps later instructions from starting first.
        unsafe {
            asm!(
                "stmxcsr [{}]",
                "ldmxcsr [{}]",
                "lfence",
                in(reg) &raw mut callers,
                in(reg) &FIXED,
                options(nostack),
            );
        }
        Self { callers }
    }
}

impl Drop for FixedTiming {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: the register had this value before. The fence lets earlier instructions finish.
        unsafe { asm!("lfence", "ldmxcsr [{}]", in(reg) &self.callers, options(nostack)) };
    }
}
