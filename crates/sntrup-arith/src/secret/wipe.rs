//! Erasing secrets from memory and from the stack.

use core::hint::black_box;
use core::mem::MaybeUninit;

use zeroize::{optimization_barrier, zeroize_stack};

use crate::Backend;
use crate::simd::backend::dispatch;
use crate::simd::{Row, Token, pass};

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
                dispatch!(Backend::detect(), |s| sweep::<_, DEPTH>(s));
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

/// Zeroes `DEPTH` bytes of stack with aligned vector stores, which are faster than `memset`.
#[inline(always)]
fn sweep<S: Token, const DEPTH: usize>(s: S) {
    const ZEROS: [MaybeUninit<u8>; 256] = [MaybeUninit::new(0); 256];
    pass!(s, {
        // An aligned array could leave a gap above itself, so the ends are zeroed separately.
        let area = &mut [MaybeUninit::uninit(); DEPTH];
        area[..256].copy_from_slice(&ZEROS);
        area[DEPTH - 256..].copy_from_slice(&ZEROS);
        let start = area.as_ptr().addr().wrapping_neg() & 63;
        for chunk in area[start..].as_chunks_mut().0 {
            *chunk = ZEROS;
            optimization_barrier(chunk);
        }
        optimization_barrier(area);
    });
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
