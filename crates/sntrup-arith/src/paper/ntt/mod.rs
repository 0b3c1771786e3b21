//! Multiplication by a small polynomial, with number-theoretic transforms modulo 7681 and 10753.
//!
//! This is the multiplier of appendix A of "OpenSSLNTRU: Faster post-quantum TLS key exchange".
//! Z/q lacks the roots of unity for a radix-2 transform, so the product is computed over the
//! integers, from its residues modulo two primes that have roots of order 512.
//!
//! **Why one operand is small.** Even after reduction modulo `x^p − x − 1`, a coefficient is a sum
//! of at most `2p` products. With one operand in {−1, 0, 1} it is below `pq`, which is at most a
//! quarter of `7681·10753/2`. With both it is at most `2p < 7681/2`, and one prime is enough.
//!
//! **The convolution.** The product is taken modulo `x^(512k) − 1`, with `k` = 3 for `p` ≤ 768,
//! 4 for `p` ≤ 1024 and 5 above. For odd `k`, Good's trick substitutes `x = yz` with `y⁵¹² = 1`
//! and `zᵏ = 1`, which only permutes the coefficients. Then `k` transforms of size 512 in `y` leave
//! 512 products modulo `zᵏ − 1`. For `k` = 4, `y` is `x⁴`, and the products are modulo `x⁴ − ζ` for
//! each root `ζ` of `y⁵¹² − 1`.
//!
//! **The two residues.** The integer with centred residues `u` and `v` is `u + 7681·t`, where `t`
//! is the centred residue of `(v − u)/7681` modulo 10753. That sum is only formed modulo `q`.
//!
//! # Example
//!
//! ```
//! use sntrup_arith::{Backend, R3, Ring761, Rq, ntt};
//!
//! // −x^380 · −x^381 = x^761 = 1 + x
//! let (mut a, mut b) = ([0; 761], [0; 761]);
//! (a[380], b[381]) = (-1, -1);
//! let small = R3::<Ring761>::from_coefficients(&b)?;
//! let product = ntt::mul_small(Backend::detect(), &R3::from_coefficients(&a)?, &small);
//! assert_eq!(product.coefficients()[..3], [1, 1, 0]);
//!
//! a[380] = 2000;
//! let product = ntt::mul(Backend::detect(), &Rq::from_coefficients(&a)?, &small);
//! assert_eq!(product.coefficients()[..3], [-2000, -2000, 0]);
//! # Ok::<(), sntrup_arith::Error>(())
//! ```

mod convolution;
mod good;
mod transform;

use self::transform::Prime;
use crate::ring::modulus::{Modulus, Twiddle};
use crate::secret::wipe::with_clean_stack;
use crate::simd::backend::dispatch;
use crate::simd::{Aligned, Factor, Modulo, Row, Shuffle, pass};
use crate::{Backend, R3, Ring, Rq};

static FIRST: Prime = Prime::new(7681);
static SECOND: Prime = Prime::new(10753);

/// The rows of the longest element.
const MAX_ROWS: usize = 80;

/// Covers the stack that [`mul_rows`] and [`mul_small_rows`] use.
const STACK: usize = 36 << 10;

/// The product of `a` and `small` in R/q, in constant time.
pub fn mul<R: Ring>(backend: Backend, a: &Rq<R>, small: &R3<R>) -> Rq<R> {
    let plan = const { &Plan::new(R::P, R::Q) };
    with_clean_stack::<STACK, _>(|| {
        let mut product = Rq::zero();
        mul_rows(backend, plan, product.rows_mut(), a.rows(), small.rows());
        product
    })
}

/// The product of `a` and `b` in R/3, in constant time.
pub fn mul_small<R: Ring>(backend: Backend, a: &R3<R>, b: &R3<R>) -> R3<R> {
    with_clean_stack::<STACK, _>(|| {
        let mut product = R3::zero();
        mul_small_rows(backend, R::P, product.rows_mut(), a.rows(), b.rows());
        product
    })
}

/// The constants of one ring.
pub(crate) struct Plan {
    p: usize,
    modulus: Modulus,
    /// `1/7681` modulo 10753.
    over_first: Twiddle,
    /// 7681 modulo `q`.
    times_first: Twiddle,
}

impl Plan {
    pub(crate) const fn new(p: usize, q: i16) -> Self {
        let (first, second, modulus) = (FIRST.modulus.q, &SECOND.modulus, Modulus::new(q));
        Self {
            p,
            modulus,
            over_first: second.twiddle(second.pow(first, -1)),
            times_first: modulus.twiddle(first),
        }
    }
}

#[inline(never)]
fn mul_rows(backend: Backend, plan: &Plan, product: &mut [Row], a: &[Row], small: &[Row]) {
    dispatch!(backend, |s| mul_lanes(s, plan, product, a, small));
}

#[inline(never)]
fn mul_small_rows(backend: Backend, p: usize, product: &mut [Row], a: &[Row], b: &[Row]) {
    dispatch!(backend, |s| mul_small_lanes(s, p, product, a, b));
}

/// Multiplies centred `a` by `small` in R/q. The product is centred.
pub(crate) fn mul_lanes<S: Shuffle>(
    s: S,
    plan: &Plan,
    product: &mut [Row<S::Lane>],
    a: &[Row<S::Lane>],
    small: &[Row<S::Lane>],
) {
    let residues = &mut Aligned([[0.into(); 16]; MAX_ROWS]).0[..product.len()];
    convolution::mul(s, &FIRST, plan.p, product, a, small);
    convolution::mul(s, &SECOND, plan.p, residues, a, small);
    pass!(s, {
        let (second, m) = (
            Modulo::new(s, &SECOND.modulus),
            Modulo::new(s, &plan.modulus),
        );
        let over_first = Factor::splat(s, &plan.over_first);
        let times_first = Factor::splat(s, &plan.times_first);
        for (row, residue) in product.iter_mut().zip(residues) {
            let (u, v) = (s.load(row), s.load(residue));
            let t = s.reduce(s.mul_mod(s.sub(v, u), over_first, second), second);
            s.store(row, s.reduce(s.add(u, s.mul_mod(t, times_first, m)), m));
        }
    });
}

/// Multiplies in R/3. The operands and the product are small.
pub(crate) fn mul_small_lanes<S: Shuffle>(
    s: S,
    p: usize,
    product: &mut [Row<S::Lane>],
    a: &[Row<S::Lane>],
    b: &[Row<S::Lane>],
) {
    convolution::mul(s, &FIRST, p, product, a, b);
    pass!(s, {
        for row in product {
            s.store(row, s.reduce_mod_3(s.load(row)));
        }
    });
}
