//! Loops for the places where `for` and the standard iterators do not serve.

/// `for $i in $start..$end`, in a `const fn`.
macro_rules! each {
    ($i:ident in $start:expr, $end:expr => $body:expr) => {{
        let mut $i = $start;
        while $i < $end {
            $body;
            $i += 1;
        }
    }};
}

/// Repeats `$body` with the constant `$i` set to each value below `$end`, which is at most 16.
///
/// Arrays indexed by `$i` then stay in registers at every optimisation level.
macro_rules! unroll {
    // Dead repeats are still compiled, so the common ends have rules of their own.
    ($i:ident in 0, 2 => $body:expr) => {
        unroll!(@ $i, 2, $body, 0 1)
    };
    ($i:ident in 0, 3 => $body:expr) => {
        unroll!(@ $i, 3, $body, 0 1 2)
    };
    ($i:ident in 0, 4 => $body:expr) => {
        unroll!(@ $i, 4, $body, 0 1 2 3)
    };
    ($i:ident in 0, 6 => $body:expr) => {
        unroll!(@ $i, 6, $body, 0 1 2 3 4 5)
    };
    ($i:ident in 0, 8 => $body:expr) => {
        unroll!(@ $i, 8, $body, 0 1 2 3 4 5 6 7)
    };
    ($i:ident in 0, $end:expr => $body:expr) => {{
        const { assert!($end <= 16) };
        unroll!(@ $i, $end, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    }};
    (@ $i:ident, $end:expr, $body:expr, $($n:literal)*) => {{$(
        if const { $n < $end } {
            // Repeats past the end are dead, but are still checked for indices out of range.
            #[allow(unconditional_panic, arithmetic_overflow, clippy::out_of_bounds_indexing)]
            #[allow(clippy::absurd_extreme_comparisons)]
            {
                const $i: usize = $n;
                $body;
            }
        }
    )*}};
}

/// [`unroll!`] on a back end `$S` whose vectors are registers. On another, unrolling would keep nothing
/// out of memory, so this is a loop, which stays rolled in a build for size.
macro_rules! repeat {
    ($S:ty, $i:ident in 0, $end:tt => $body:expr) => {
        if const { <$S as $crate::simd::Token>::UNROLLS } {
            unroll!($i in 0, $end => $body)
        } else {
            #[allow(unused_parens)]
            let end = $end;
            #[allow(non_snake_case, clippy::needless_range_loop)]
            for $i in 0..end {
                $body;
            }
        }
    };
}

/// Runs `$body` for each of the [parts](crate::simd::Words::PARTS) of the vectors of `$S`.
macro_rules! each_part {
    ($S:ty, $part:ident => $body:expr) => {
        // Even a loop of one turn would change how the vectors' registers are allocated.
        if const { <$S>::PARTS == 1 } {
            let $part = 0;
            $body
        } else {
            for $part in 0..<$S>::PARTS {
                $body
            }
        }
    };
}

/// Like `chunks_exact`, which divides by `len` when it is zipped and little optimised.
#[inline(always)]
pub(crate) fn groups<T>(mut items: &[T], len: usize) -> impl Iterator<Item = &[T]> {
    core::iter::from_fn(
        #[inline(always)]
        move || items.split_off(..len),
    )
}

/// Likewise `chunks_exact_mut`.
#[inline(always)]
pub(crate) fn groups_mut<T>(mut items: &mut [T], len: usize) -> impl Iterator<Item = &mut [T]> {
    core::iter::from_fn(
        #[inline(always)]
        move || items.split_off_mut(..len),
    )
}
