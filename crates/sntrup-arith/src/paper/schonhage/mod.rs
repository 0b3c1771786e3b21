//! Multiplication in R/q by the tricks of Schönhage and Nussbaumer.
//!
//! This is the multiplier of section 3.3 of "OpenSSLNTRU: Faster post-quantum TLS key exchange".
//! It gives the same results as [`Rq::mul`]. Z/q lacks the roots of unity for a radix-2 transform,
//! so both tricks move to a ring in which a variable is such a root. Multiplying by it only
//! rotates and negates coefficients.
//!
//! **Schönhage.** Cut an operand into segments of 32 coefficients, making it a polynomial in
//! `y = x³²`. A product of segments has degree below 64, so they can be taken as elements of
//! `K = (Z/q)[x]/(x⁶⁴ + 1)`, where `x` is a root of unity of order 128. The product is computed in
//! `K[y]/((yⁿ + 1)(yᵐ − 1))`, which a transform splits into `n + m` copies of `K`:
//!
//! | `p`            | Segments | `n` | `m` | Transform                 |
//! |----------------|----------|-----|-----|---------------------------|
//! | 653, 761       | ≤ 24     | 32  | 16  | size 64, truncated to 48  |
//! | 857, 953, 1013 | ≤ 32     | 32  | 32  | size 64                   |
//! | 1277           | 40       | 64  | 16  | size 128, truncated to 80 |
//!
//! Since `m` divides `n`, `yⁿ + 1` is 2 modulo `yᵐ − 1`. The product with residues `u` and `v` is
//!
//! ```text
//! u + (yⁿ + 1)·w,  where  w = (v − u)/2 mod yᵐ − 1.
//! ```
//!
//! **Nussbaumer.** With `z = x⁸`, an element of `K` is a polynomial in `x` of degree below 8 over
//! `L = (Z/q)[z]/(z⁸ + 1)`, where `z` is a root of order 16. A transform of size 16 turns a product
//! in `K` into sixteen in `L`, and Karatsuba's method does those with Montgomery multiplications.
//! Sixteen products in `K` run at once, one in each lane, between 16×16 transpositions.
//!
//! # Example
//!
//! ```
//! use sntrup_arith::{Backend, Ring761, Rq, schonhage};
//!
//! // 100·x^380 · 50·x^381 = 5000·(1 + x), and 5000 = 409 modulo 4591.
//! let (mut a, mut b) = ([0; 761], [0; 761]);
//! (a[380], b[381]) = (100, 50);
//! let a = Rq::<Ring761>::from_coefficients(&a)?;
//! let b = Rq::from_coefficients(&b)?;
//! let product = schonhage::mul(Backend::detect(), &a, &b);
//! assert_eq!(product.coefficients()[..3], [409, 409, 0]);
//! # Ok::<(), sntrup_arith::Error>(())
//! ```

mod nussbaumer;
pub(crate) mod product;
mod rotation;

use self::product::{Shape, mul_on};
use crate::ring::element::Rq;
use crate::ring::tables::{Ring, Rows};
use crate::ring::trinomial::Reduction;
use crate::secret::workspace::on_stack;
use crate::simd::backend::Backend;

/// The product of `a` and `b` in R/q, in constant time.
pub fn mul<R: Ring>(backend: Backend, a: &Rq<R>, b: &Rq<R>) -> Rq<R> {
    let (shape, operands) = (const { &Shape::new(R::P, R::Q) }, [a.rows(), b.rows()]);
    on_stack(|scratch: &mut R::SchonhageRows| {
        let (scratch, mut product) = (scratch.rows_mut(), Rq::zero());
        mul_on(
            backend,
            shape,
            operands,
            scratch,
            Reduction::ModQ,
            product.rows_mut(),
        );
        product
    })
}
