//! Multiplication in R/3 by Karatsuba's method, with one coefficient in each byte.
//!
//! This is the multiplier of section 3.2 of "OpenSSLNTRU: Faster post-quantum TLS key exchange".
//! It gives the same results as [`R3::mul`]. Coefficients are held as the *digits* 0, 1 and 2, and
//! the product in `(Z/3)[x]` is built in three tiers before it is reduced modulo `x^p − x − 1`.
//!
//! **Integers.** With `x = 256`, four digits make a 32-bit integer. A coefficient of the product
//! of two such polynomials is at most 16, so nothing carries and one integer multiplication
//! computes it. Sixteen of those make a 16×16 product, and a vector computes four at once,
//! one in each 64-bit quarter. (The paper computes two, one in each half.)
//!
//! **Karatsuba.** Three products of half the length replace four. In this form the products are
//! only added, so no byte can go below zero:
//!
//! ```text
//! (a₀ + a₁t)(b₀ + b₁t) = a₀b₀ + (a₀b₀ + (a₀ − a₁)(b₁ − b₀) + a₁b₁)·t + a₁b₁·t²
//! ```
//!
//! **The five-way split.** At the top, five products of a third of the length replace nine. Write
//! the operands as `F₀ + F₁t + F₂t²` and `G₀ + G₁t + G₂t²` with `t = xⁿ`. Their product `H` has
//! degree 4 in `t`. Z/3 offers only the points 0, 1, −1 and ∞, so the fifth point is `t = x`:
//!
//! ```text
//! S = H(1) + H(−1)
//! D = H(1) − H(−1)
//! U = (S·x + D + H(x)/x) / (x² − 1) + H(0)/x − H(∞)·x
//! H = H(0) − (U + D)·t − (H(0) + S + H(∞))·t² + U·t³ + H(∞)·t⁴
//! ```
//!
//! Each division drops its remainder. The one by `x² − 1` is done in parallel, by halving.
//! The products at the four finite points take a quarter of a vector each. The one at ∞ fills the
//! quarters with the four products of its halves.
//!
//! # Example
//!
//! ```
//! use sntrup_arith::{Backend, R3, Ring761, karatsuba};
//!
//! // x^380 · x^381 = x^761 = 1 + x
//! let (mut a, mut b) = ([0; 761], [0; 761]);
//! (a[380], b[381]) = (1, 1);
//! let a = R3::<Ring761>::from_coefficients(&a)?;
//! let b = R3::from_coefficients(&b)?;
//! let product = karatsuba::mul(Backend::detect(), &a, &b);
//! assert_eq!(product.coefficients()[..3], [1, 1, 0]);
//! # Ok::<(), sntrup_arith::Error>(())
//! ```

mod digits;
mod five_way;
pub(crate) mod product;
mod two_way;

use bytemuck::cast_slice_mut;

use self::product::mul_rows;
use crate::ring::element::R3;
use crate::ring::tables::{Ring, Rows};
use crate::secret::workspace::on_stack;
use crate::simd::backend::Backend;

/// The product of `a` and `b` in R/3, in constant time.
pub fn mul<R: Ring>(backend: Backend, a: &R3<R>, b: &R3<R>) -> R3<R> {
    on_stack(|scratch: &mut R::KaratsubaRows| {
        let (scratch, mut product) = (cast_slice_mut(scratch.rows_mut()), R3::zero());
        mul_rows(
            backend,
            R::P,
            product.rows_mut(),
            a.rows(),
            b.rows(),
            scratch,
        );
        product
    })
}
