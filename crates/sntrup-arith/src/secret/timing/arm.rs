//! Arm's promise of data-independent timing, which holds only while the DIT bit is set.

#![expect(unsafe_code, reason = "a system register")]

use core::arch::asm;

cpufeatures::new!(dit, "dit");
cpufeatures::new!(sb, "sb");

const SET: u64 = 1 << 24;

/// Keeps DIT set on this thread until it is dropped, if the CPU has it.
pub(crate) struct FixedTiming {
    must_clear: bool,
}

impl FixedTiming {
    #[inline]
    pub(crate) fn enter() -> Self {
        let must_clear = read() == Some(0);
        if must_clear {
            // SAFETY: `read` has found the register.
            unsafe { write(SET) };
            end_speculation();
        }
        Self { must_clear }
    }
}

impl Drop for FixedTiming {
    #[inline]
    fn drop(&mut self) {
        if self.must_clear {
            // SAFETY: `enter` has found the register.
            unsafe { write(0) };
        }
    }
}

// The register and `sb` go by their numbers, since an assembler for Armv8.0 knows neither name.

#[inline]
fn read() -> Option<u64> {
    dit::get().then(|| {
        let value;
        // SAFETY: the CPU has the register, and any program may read it.
        unsafe { asm!("mrs {}, s3_3_c4_c2_5", out(reg) value, options(nostack, preserves_flags)) };
        value
    })
}

/// # Safety
///
/// The CPU must have DIT.
#[inline]
unsafe fn write(value: u64) {
    // SAFETY: the bit changes only timing.
    unsafe { asm!("msr s3_3_c4_c2_5, {}", in(reg) value, options(nostack, preserves_flags)) };
}

/// Keeps later instructions from starting before the bit is set, by the barriers that Apple asks for.
#[inline]
fn end_speculation() {
    // SAFETY: barriers change nothing, and `sb` runs only on a CPU that has it.
    unsafe {
        if sb::get() {
            asm!(".inst 0xd50330ff", options(nostack, preserves_flags));
        } else {
            asm!("dsb nsh", "isb", options(nostack, preserves_flags));
        }
    }
}

/// Older versions of qemu have the bit but do not report it, so for the test the CPU is asked too.
#[cfg(all(test, target_os = "linux", target_env = "gnu"))]
#[unsafe(no_mangle)]
extern "C" fn getauxval(kind: u64) -> u64 {
    const AT_HWCAP: u64 = 16;
    const HWCAP_CPUID: u64 = 1 << 11;
    const HWCAP_DIT: u64 = 1 << 24;
    const HWCAP_SB: u64 = 1 << 29;
    // SAFETY: this is glibc's own name for the function, which takes any number.
    unsafe extern "C" {
        safe fn __getauxval(kind: u64) -> u64;
    }

    let mut value = __getauxval(kind);
    if kind != AT_HWCAP || value & HWCAP_CPUID == 0 {
        return value;
    }
    // No CPU of qemu's has the bit without `sb`, so the test of the other barriers hides it.
    if std::env::var_os("SNTRUP_HIDE_SB").is_some() {
        value &= !HWCAP_SB;
    }
    let features: u64;
    // SAFETY: with `HWCAP_CPUID`, a program may read the registers that list features.
    unsafe { asm!("mrs {}, id_aa64pfr0_el1", out(reg) features, options(nostack)) };
    if (features >> 48) & 15 == 0 {
        value
    } else {
        value | HWCAP_DIT
    }
}

#[test]
fn dit_is_set_for_a_time_and_then_restored() {
    let read_inside = || (FixedTiming::enter(), read()).1;
    if read().is_none() {
        std::println!("NOT RUN: this CPU has no DIT bit");
        assert_eq!(read_inside(), None);
        return;
    }
    for before in [SET, 0] {
        // SAFETY: `read` has found the register.
        unsafe { write(before) };
        assert_eq!((read_inside(), read()), (Some(SET), Some(before)));
    }
    std::println!("DIT was set and restored; sb: {}", sb::get());
}
