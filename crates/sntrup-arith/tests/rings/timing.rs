//! The guard's value of MXCSR.

#![expect(unsafe_code, reason = "a control register")]

use std::arch::asm;
use std::panic::catch_unwind;

use sntrup_arith::internal::guarded;

fn read() -> u32 {
    let mut value = 0;
    // SAFETY: it writes the four bytes of `value`.
    unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut value, options(nostack)) };
    value
}

#[test]
fn mxcsr_is_set_under_the_guard_and_then_restored() {
    for callers in [0x1F80_u32, 0x1F81, 0x1FA4] {
        // SAFETY: these values differ from the default only in their exception flags.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &callers, options(nostack)) };
        assert_eq!((guarded(read), read()), (0x1FBF, callers));
        assert!(catch_unwind(|| guarded(|| std::panic::resume_unwind(Box::new(())))).is_err());
        assert_eq!(read(), callers);
    }
}
