//! Erasing secrets from memory and from the stack.

use zeroize::{optimization_barrier, zeroize_stack};

use crate::simd::Row;

/// Zeroes rows with wide stores that the optimiser may not remove.
pub(crate) fn wipe(rows: &mut [Row]) {
    rows.fill([0; 16]);
    optimization_barrier(rows);
}

/// What unoptimised code may use beyond its optimised depth.
const UNOPTIMISED_EXTRA: usize = 384 << 10;

/// Runs `body`, then zeroes the `DEPTH` bytes of stack below the caller, even on a panic.
///
/// One sweep erases all that `body` left there: scratch arrays, spilled registers and the copies
/// made by moves. `DEPTH` must cover the stack that `body` uses when optimised.
#[inline(always)]
pub fn with_clean_stack<const DEPTH: usize, T>(body: impl FnOnce() -> T) -> T {
    struct Sweep<const DEPTH: usize>;

    impl<const DEPTH: usize> Drop for Sweep<DEPTH> {
        #[inline(always)]
        fn drop(&mut self) {
            if cfg!(debug_assertions) {
                zeroize_stack::<UNOPTIMISED_EXTRA>();
            } else {
                zeroize_stack::<DEPTH>();
            }
        }
    }

    #[inline(never)]
    fn below<T>(body: impl FnOnce() -> T) -> T {
        body()
    }

    let _sweep = Sweep::<DEPTH>;
    below(body)
}
