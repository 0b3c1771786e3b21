//! Arm's promise of data-independent timing, which holds only while the DIT bit is set.

#[cfg(all(target_arch = "aarch64", not(miri)))]
pub(super) use arm::FixedTiming;

/// Other CPUs have no such mode that a program can set.
#[cfg(not(all(target_arch = "aarch64", not(miri))))]
pub(super) struct FixedTiming;

#[cfg(not(all(target_arch = "aarch64", not(miri))))]
impl FixedTiming {
    #[inline(always)]
    pub(super) fn enter() -> Self {
        Self
    }
}

#[cfg(all(target_arch = "aarch64", not(miri)))]
#[expect(unsafe_code, reason = "a system register")]
mod arm {
    use core::arch::asm;

    cpufeatures::new!(dit, "dit");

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

    // The register goes by its number, since an assembler for Armv8.0 does not know its name.

    #[inline]
    fn read() -> Option<u64> {
        dit::get().then(|| {
            let value;
            // SAFETY: the CPU has the register, and any program may read it.
            unsafe {
                asm!("mrs {}, s3_3_c4_c2_5", out(reg) value, options(nostack, preserves_flags))
            };
            value
        })
    }

    /// # Safety
    ///
    /// The CPU must have DIT.
    #[inline]
    unsafe fn write(value: u64) {
        // SAFETY: the bit changes only timing. The barrier keeps later instructions from starting first.
        unsafe {
            asm!("msr s3_3_c4_c2_5, {}", "isb", in(reg) value, options(nostack, preserves_flags))
        };
    }

    #[test]
    fn dit_is_set_under_the_guard_and_then_restored() {
        use crate::secret::guard::guarded;

        if read().is_none() {
            std::println!("NOT RUN: this CPU has no DIT bit");
            assert_eq!(guarded(read), None);
            return;
        }
        for before in [SET, 0] {
            // SAFETY: `read` has found the register.
            unsafe { write(before) };
            assert_eq!((guarded(read), read()), (Some(SET), Some(before)));
        }
        std::println!("DIT was set and restored");
    }
}
