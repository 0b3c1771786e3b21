//! Multiplication in R/q by the tricks of Schönhage and Nussbaumer.
//!
//! This is the multiplier of section 3.3 of "OpenSSLNTRU: Faster post-quantum TLS key exchange".
//! It gives the same results as [`Rq::mul`]. Z/q lacks the roots of unity for a radix-2 transform,
//! so both tricks move to a ring in which a variable is such a root. Multiplying by it only
//! rotates and negates coefficients.
//!
//! **Schönhage.** Cut an operand into pieces of 32 coefficients, making it a polynomial in
//! `y = x³²`. A product of pieces has degree below 64, so they can be taken as elements of
//! `K = (Z/q)[x]/(x⁶⁴ + 1)`, where `x` is a root of unity of order 128. The product is computed in
//! `K[y]/((yⁿ + 1)(yᵐ − 1))`, which a transform splits into `n + m` copies of `K`:
//!
//! | `p`            | Pieces | `n` | `m` | Transform                 |
//! |----------------|--------|-----|-----|---------------------------|
//! | 653, 761       | ≤ 24   | 32  | 16  | size 64, truncated to 48  |
//! | 857, 953, 1013 | ≤ 32   | 32  | 32  | size 64                   |
//! | 1277           | 40     | 64  | 16  | size 128, truncated to 80 |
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
mod rotation;

use self::rotation::Roots;
use crate::ring::modulus::{Modulus, Twiddle};
use crate::ring::trinomial::{Reduction, reduce_product};
use crate::secret::wipe::with_clean_stack;
use crate::simd::backend::dispatch;
use crate::simd::{Aligned, Factor, Modulo, Row, Shuffle, pass};
use crate::{Backend, Ring, Rq};

/// The largest `n + m`.
const MAX_POINTS: usize = 80;

/// Covers the stack that [`mul_rows`] uses at any optimisation level but 0.
const STACK: usize = 48 << 10;

/// The product of `a` and `b` in R/q, in constant time.
pub fn mul<R: Ring>(backend: Backend, a: &Rq<R>, b: &Rq<R>) -> Rq<R> {
    let plan = const { &Plan::new(R::P, R::Q) };
    with_clean_stack::<STACK, _>(|| {
        let mut product = Rq::zero();
        mul_rows(backend, plan, product.rows_mut(), a.rows(), b.rows());
        product
    })
}

/// An element of `K`.
type Piece<L> = [Row<L>; 4];

/// The constants of one ring.
pub(crate) struct Plan {
    p: usize,
    modulus: Modulus,
    n: usize,
    m: usize,
    /// Take the residues modulo `yⁿ + 1` and `yᵐ − 1`, as the transforms leave them, to `u/2`
    /// and `v/2`.
    scales: [Twiddle; 2],
}

impl Plan {
    pub(crate) const fn new(p: usize, q: i16) -> Self {
        let (n, m) = match p.div_ceil(32) {
            ..=24 => (32, 16),
            25..=32 => (32, 32),
            33..=40 => (64, 16),
            _ => panic!("the transform is too short"),
        };
        let modulus = Modulus::new(q);
        Self {
            p,
            modulus,
            n,
            m,
            scales: [Self::scale(&modulus, n), Self::scale(&modulus, m)],
        }
    }

    /// Halves, and undoes the factors left by the products in `K` and by a transform of `size`.
    const fn scale(modulus: &Modulus, size: usize) -> Twiddle {
        let excess = 1 + size.ilog2() as i32 + nussbaumer::LOG_FACTOR;
        modulus.twiddle(modulus.pow(2, -excess))
    }
}

#[inline(never)]
fn mul_rows(backend: Backend, plan: &Plan, product: &mut [Row], a: &[Row], b: &[Row]) {
    dispatch!(backend, |s| mul_lanes(s, plan, product, a, b));
}

/// Multiplies in R/q. The operands and the product are centred.
pub(crate) fn mul_lanes<S: Shuffle>(
    s: S,
    plan: &Plan,
    product: &mut [Row<S::Lane>],
    a: &[Row<S::Lane>],
    b: &[Row<S::Lane>],
) {
    let a_at = &mut Aligned([[[0.into(); 16]; 4]; MAX_POINTS]).0;
    let b_at = &mut Aligned([[[0.into(); 16]; 4]; MAX_POINTS]).0;
    let points = plan.n + plan.m;
    let (a_at, b_at) = (&mut a_at[..points], &mut b_at[..points]);
    evaluate(s, plan, a_at, a);
    evaluate(s, plan, b_at, b);
    nussbaumer::mul_each(s, a_at, b_at, &plan.modulus);
    interpolate(s, plan, a_at);

    let full = b_at.as_flattened_mut();
    join_pieces(s, full, a_at, &plan.modulus);
    reduce_product(
        s,
        product,
        full.as_flattened(),
        (plan.p, &plan.modulus),
        Reduction::ModQ,
    );
}

/// Transforms centred coefficients into centred `values`, which start as zeros.
fn evaluate<S: Shuffle>(s: S, plan: &Plan, values: &mut [Piece<S::Lane>], a: &[Row<S::Lane>]) {
    let (u, v) = values.split_at_mut(plan.n);
    pass!(s, {
        let m = Modulo::new(s, &plan.modulus);
        for (i, row) in a.iter().enumerate() {
            // There are at most n pieces, so only v wraps around.
            u[i >> 1][i & 1] = *row;
            let wrapped = &mut v[(i >> 1) & (plan.m - 1)][i & 1];
            s.store(wrapped, s.reduce(s.add(s.load(wrapped), s.load(row)), m));
        }
    });
    let (u, v) = values.split_at_mut(plan.n);
    rotation::forward(s, u, Roots::Negacyclic, &plan.modulus);
    rotation::forward(s, v, Roots::Cyclic, &plan.modulus);
}

/// Turns centred values into the pieces of the product, with lanes of at most `2q` in size.
fn interpolate<S: Shuffle>(s: S, plan: &Plan, values: &mut [Piece<S::Lane>]) {
    let (u, v) = values.split_at_mut(plan.n);
    rotation::inverse(s, u, Roots::Negacyclic, &plan.modulus);
    rotation::inverse(s, v, Roots::Cyclic, &plan.modulus);
    let (u, v) = (u.as_flattened_mut(), v.as_flattened_mut());
    pass!(s, {
        let m = Modulo::new(s, &plan.modulus);
        let u_scale = Factor::splat(s, &plan.scales[0]);
        let v_scale = Factor::splat(s, &plan.scales[1]);
        let period = v.len();
        for (i, v_row) in v.iter_mut().enumerate() {
            // At most five terms, each below 3q/4.
            let mut w = s.mul_mod(s.load(v_row), v_scale, m);
            let mut j = i;
            while let Some(u_row) = u.get_mut(j) {
                let half_u = s.mul_mod(s.load(u_row), u_scale, m);
                s.store(u_row, s.add(half_u, half_u));
                w = s.sub(w, half_u);
                j += period;
            }
            let w = s.reduce(w, m);
            s.store(v_row, w);
            let u_row = &mut u[i];
            s.store(u_row, s.add(s.load(u_row), w));
        }
    });
}

/// Substitutes `x³²` for `y`, so that each piece overlaps the next. The result is centred.
///
/// The product has fewer than `n + m` pieces, so nothing is lost from the end.
fn join_pieces<S: Shuffle>(
    s: S,
    joined: &mut [Row<S::Lane>],
    pieces: &[Piece<S::Lane>],
    modulus: &Modulus,
) {
    pass!(s, {
        let m = Modulo::new(s, modulus);
        let mut overlap = [s.splat(0); 2];
        for (rows, piece) in joined.as_chunks_mut::<2>().0.iter_mut().zip(pieces) {
            for i in 0..2 {
                s.store(
                    &mut rows[i],
                    s.reduce(s.add(s.load(&piece[i]), overlap[i]), m),
                );
                overlap[i] = s.load(&piece[i + 2]);
            }
        }
    });
}
