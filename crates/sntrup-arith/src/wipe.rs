//! Erasing secrets from memory and from the stack.

use core::hint::black_box;

use zeroize::{optimization_barrier, zeroize_stack};

use crate::simd::Row;

/// Zeroes rows with wide stores that the optimiser may not remove.
pub(crate) fn wipe(rows: &mut [Row]) {
    rows.fill([0; 16]);
    optimization_barrier(rows);
}

/// Covers the stack of any operation without optimisation.
const UNOPTIMISED_DEPTH: usize = 512 << 10;

/// Runs `body`, then zeroes the `DEPTH` bytes of stack below the caller, even on a panic.
///
/// One sweep erases all that `body` left there: scratch arrays, spilled registers and the copies
/// made by moves. `DEPTH` must cover the stack that `body` uses when optimised.
#[inline(always)]
pub fn with_clean_stack<const DEPTH: usize, T>(body: impl FnOnce() -> T) -> T {
    struct Sweep<const DEPTH: usize> {
        deep: bool,
    }

    impl<const DEPTH: usize> Drop for Sweep<DEPTH> {
        #[inline(always)]
        fn drop(&mut self) {
            if self.deep {
                zeroize_stack::<UNOPTIMISED_DEPTH>();
            } else {
                zeroize_stack::<DEPTH>();
            }
        }
    }

    #[inline(never)]
    fn below<T>(body: impl FnOnce() -> T) -> T {
        body()
    }

    let deep = is_unoptimised(&body) || kernels_are_unoptimised();
    let _sweep = Sweep::<DEPTH> { deep };
    below(body)
}

#[inline(never)]
fn kernels_are_unoptimised() -> bool {
    is_unoptimised(&())
}

/// Whether the crate that instantiates this was compiled without optimisation.
///
/// No `cfg` says so, and `debug_assertions` would overflow small stacks in optimised debug builds.
/// So this measures a frame that any optimiser would empty.
#[inline(never)]
fn is_unoptimised<T>(instance: &T) -> bool {
    const PADDING: usize = 1024;

    #[inline(never)]
    fn stack_position() -> usize {
        black_box(core::ptr::from_ref(&black_box(0u8))).addr()
    }

    #[inline(never)]
    fn padded<T>(_: &T) -> usize {
        let padding = [0; PADDING / size_of::<usize>()];
        black_box(stack_position() + padding.as_slice()[0])
    }

    stack_position().abs_diff(padded(instance)) >= PADDING
}
