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
pub(crate) mod product;
mod transform;

use self::product::{Lift, mul_on, mul_small_on};
use crate::ring::element::{R3, Rq};
use crate::ring::tables::{Ring, Rows};
use crate::secret::workspace::on_stack;
use crate::simd::backend::Backend;

/// The product of `a` and `small` in R/q, in constant time.
pub fn mul<R: Ring>(backend: Backend, a: &Rq<R>, small: &R3<R>) -> Rq<R> {
    let (lift, operands) = (const { &Lift::new(R::P, R::Q) }, [a.rows(), small.rows()]);
    on_stack(|scratch: &mut R::NttRows| {
        let mut product = Rq::zero();
        mul_on(
            backend,
            lift,
            operands,
            scratch.rows_mut(),
            product.rows_mut(),
        );
        product
    })
}

/// The product of `a` and `b` in R/3, in constant time.
pub fn mul_small<R: Ring>(backend: Backend, a: &R3<R>, b: &R3<R>) -> R3<R> {
    let operands = [a.rows(), b.rows()];
    on_stack(|scratch: &mut R::NttRows| {
        let mut product = R3::zero();
        mul_small_on(
            backend,
            R::P,
            operands,
            scratch.rows_mut(),
            product.rows_mut(),
        );
        product
    })
}
