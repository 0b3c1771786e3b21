//! Sixteen lanes of 16 bits, in AVX2 or in plain arrays.
//!
//! Whatever touches a vector is `#[inline(always)]` and is reached from a [`pass!`]. Anything else,
//! `array::map` included, may be compiled without AVX2 and run many times slower.

#[cfg(target_arch = "x86_64")]
pub mod avx2;
pub mod portable;

/// A vector in memory.
pub type Row = [i16; 16];

/// Rows that never straddle a cache line.
#[repr(align(64))]
pub struct Rows<const N: usize>(pub [Row; N]);

#[expect(unsafe_code, reason = "wiping")]
// SAFETY: any bytes are integers.
unsafe impl<const N: usize> sntrup_arith::internal::Zeroed for Rows<N> {}

/// The instructions of a back end. Arithmetic wraps modulo 2¹⁶.
pub trait Simd: Copy {
    type Vector: Copy;

    /// Runs `body` in a frame of its own, with this back end's instructions enabled.
    fn enter(self, body: impl FnOnce());

    fn load(self, row: &Row) -> Self::Vector;
    fn load_halves(self, low: &[i16; 8], high: &[i16; 8]) -> Self::Vector;
    fn store(self, row: &mut Row, a: Self::Vector);
    fn splat(self, value: i16) -> Self::Vector;

    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `⌊ab/2¹⁶⌋`.
    fn mul_high(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `⌊ab/2¹⁵ + ½⌋`.
    fn mul_round(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `⌊a/2^BITS⌋`.
    fn shift_right<const BITS: i32>(self, a: Self::Vector) -> Self::Vector;

    /// Transposes the 8 × 8 matrix in the low halves, and the one in the high halves.
    fn transpose_halves(self, rows: [Self::Vector; 8]) -> [Self::Vector; 8];

    #[inline(always)]
    fn times(self, a: Self::Vector, factor: i16) -> Self::Vector {
        self.mul(a, self.splat(factor))
    }
}

/// Transposes a 16 × 16 matrix. Each side's rows are its stride apart.
#[inline(always)]
pub fn transpose<S: Simd>(
    s: S,
    from: &[Row],
    from_stride: usize,
    to: &mut [Row],
    to_stride: usize,
) {
    let (from, to) = (&from[..=15 * from_stride], &mut to[..=15 * to_stride]);
    for half in 0..2 {
        let mut rows = [s.splat(0); 8];
        for (i, row) in rows.iter_mut().enumerate() {
            let (top, bottom) = (&from[i * from_stride], &from[(i + 8) * from_stride]);
            *row = s.load_halves(&top.as_chunks().0[half], &bottom.as_chunks().0[half]);
        }
        for (i, &column) in s.transpose_halves(rows).iter().enumerate() {
            s.store(&mut to[(8 * half + i) * to_stride], column);
        }
    }
}

/// Runs `$body` with `$s` as AVX2 if `$backend` has that, and otherwise as the portable code.
macro_rules! with_simd {
    ($backend:expr, |$s:ident| $body:expr) => {{
        #[allow(unused_labels, reason = "only x86-64 has a choice")]
        'done: {
            #[cfg(target_arch = "x86_64")]
            if let Some($s) = $crate::baselines::simd::avx2::Avx2::of($backend) {
                $body;
                break 'done;
            }
            let ($s, _) = ($crate::baselines::simd::portable::Portable, $backend);
            $body;
        };
    }};
}

/// [`Simd::enter`], with the closure forced inline.
macro_rules! pass {
    ($s:ident, $body:block) => {
        $s.enter(
            #[inline(always)]
            move || $body,
        )
    };
}

pub(crate) use {pass, with_simd};
