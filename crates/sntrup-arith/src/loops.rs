//! Loops for the two places where `for` does not serve.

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
    ($i:ident in 0, $end:expr => $body:expr) => {
        unroll!(@ $i, $end, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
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
