//! What every back end and every kernel starts from.

/// Sixteen coefficients in memory.
pub type Row<L = i16> = [L; 16];

/// Proof that the CPU can run a back end.
pub(crate) trait Token: Copy {
    /// Whether `repeat!` unrolls.
    const UNROLLS: bool = true;

    /// Calls `body` in a stack frame of its own, with the back end's CPU features enabled.
    fn outline<T>(self, body: impl FnOnce() -> T) -> T;

    /// Calls `body`, which is one of many like steps in a pass. A back end whose vectors live in
    /// memory gives it a frame, or the temporaries of all the steps could add up.
    #[inline(always)]
    fn step<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }
}

/// Runs a block as one outlined pass over the data. Small passes keep stack frames small.
macro_rules! pass {
    ($simd:expr, $body:block) => {
        $crate::simd::Token::outline(
            $simd,
            #[inline(always)]
            move || $body,
        )
    };
}
pub(crate) use pass;

/// Runs an expression as one [`Token::step`].
macro_rules! step {
    ($simd:expr, $body:expr) => {
        $crate::simd::Token::step(
            $simd,
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use step;

/// Starts a value on a cache line, so that no row and no pair of rows straddles two.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Aligned<T>(pub T);
