//! The one way out of a call that has touched a secret.

use core::marker::PhantomData;
use core::mem::MaybeUninit;

use super::registers::clear_registers;
use super::timing::FixedTiming;
use super::zeroed::wipe;

/// Covers the frames of any optimised operation, which hold spills but no array that grows with
/// `p`. The wiping check fails if it does not. Where that check cannot run, the margin is doubled.
const SPILLS: usize = if cfg!(any(
    target_arch = "x86_64",
    target_arch = "aarch64",
    target_arch = "arm"
)) {
    6 << 10
} else {
    12 << 10
};

/// Runs `body`, then clears the registers and sweeps the stack that it used, even on a panic.
/// For that time it also puts the CPU in its mode for fixed timing.
///
/// Only the outermost call of an operation is guarded, so sweeps never nest. Without optimisation
/// frames are far larger, and the sweep promises nothing.
///
/// Unused bytes in a result can carry out what was on the stack where it was made. That matters if
/// `body` has had secrets in its frames by then, and the wiping check looks for it.
#[inline(always)]
pub fn guarded<T>(body: impl FnOnce() -> T) -> T {
    struct Exit<T>(PhantomData<T>);

    impl<T> Drop for Exit<T> {
        #[inline(always)]
        fn drop(&mut self) {
            // In this order, because any call may push a register, and the sweep covers only the first.
            clear_registers();
            sweep::<T>();
            sntrup_guard(false);
        }
    }

    /// Puts all of `body` in frames that start where the sweep does.
    #[inline(never)]
    fn below<T>(body: impl FnOnce() -> T) -> T {
        let _timing = FixedTiming::enter();
        body()
    }

    sntrup_guard(true);
    let _exit = Exit::<T>(PhantomData);
    below(body)
}

#[inline(never)]
fn sweep<T>() {
    /// The spills, and the copy that returning a `T` leaves. Alignment would open a gap above it.
    #[repr(C, packed)]
    struct Frames<T>([u8; SPILLS], MaybeUninit<T>);

    wipe(&mut MaybeUninit::<Frames<T>>::uninit());
}

#[cfg(not(sntrup_valgrind))]
#[inline(always)]
fn sntrup_guard(_is_entering: bool) {}

// SAFETY: only the checks set this flag, and they define the function so.
#[cfg(sntrup_valgrind)]
#[expect(unsafe_code, reason = "a hook that users' builds do not have")]
unsafe extern "Rust" {
    safe fn sntrup_guard(is_entering: bool);
}
