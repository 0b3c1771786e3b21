//! The default multiplier: evaluation and interpolation directly modulo `q`.
//!
//! Write `y = x¹⁶`, so that a polynomial in `x` is a polynomial in `y` whose coefficients are
//! rows. Setting `y = z` for enough points `z` turns one product into independent products in the
//! rings `(Z/q)[x]/(x¹⁶ − z)`. Every `q` is 1 modulo 6, so the points can be taken in *cosets*
//! `ζ, ζω, …, ζω⁵`, where `ω` is a primitive sixth root of unity. A coset stands for the factor
//! `x⁹⁶ − ζ⁶`, and `K` cosets determine a product of up to `96·K` coefficients. Each 96
//! coefficients make a *piece*.
//!
//! - [`evaluate`]: for each coset and each `r < 6`, a dense sum `Σ a₆ᵢ₊ᵣ·ζ⁶ⁱ⁺ʳ` over the pieces,
//!   and then a Fourier transform of size 6 over `r`.
//! - [`pointwise`]: schoolbook products of size 16, in place, with no transposition.
//! - [`interpolate`]: the inverse transform of size 6, and a dense sum over the cosets.
//!
//! The cosets come in pairs `ζ, 1/ζ`, which halves the dense sums: see [`plan::Evaluation`]. Their
//! terms are cheap too, because on AVX2 [`Lanes::weigh`] makes sixteen exact products in
//! each instruction, where a modular multiplication takes four.
//!
//! An evaluated polynomial has one of two forms, and a product takes one of each:
//!
//! - A *spectrum* has one row for each point, with the lanes of each pair exchanged.
//! - A *window* has the two rows `z·a` and `a` for each point. Any sixteen adjacent lanes of them
//!   are `a` times a power of `x`.
//!
//! Both are *settled*: within `0.6·q` of zero.
//!
//! The same multiplier serves R/3. A product of small polynomials has coefficients of size at most
//! `2p`, which is below `q/2`, so its centred residues modulo `q` are the integers themselves.

pub(crate) mod evaluate;
pub(crate) mod field;
pub(crate) mod interpolate;
pub(crate) mod plan;
pub(crate) mod pointwise;

use crate::ring::trinomial::{Reduction, reduce_product};
use crate::simd::{Lanes, Row};
use plan::Plan;

/// Calls `$kernel::<_, N>` with `N` equal to `$pairs`, so that a dense sum stays in registers.
macro_rules! with_pairs {
    ($pairs:expr, $kernel:ident $arguments:tt) => {
        match $pairs {
            0 | 1 => $kernel::<_, 1> $arguments,
            2 => $kernel::<_, 2> $arguments,
            3 => $kernel::<_, 3> $arguments,
            4 => $kernel::<_, 4> $arguments,
            5 => $kernel::<_, 5> $arguments,
            6 => $kernel::<_, 6> $arguments,
            _ => $kernel::<_, { $crate::multiply::plan::MAX_PAIRS }> $arguments,
        }
    };
}
use with_pairs;

/// Multiplies in R/q. `work` has one row more than the spectrum.
///
/// The output is centred, with zeros after its `p` coefficients.
pub(crate) fn multiply<S: Lanes>(
    s: S,
    plan: &Plan,
    [window, spectrum]: [&[Row<S::Lane>]; 2],
    work: &mut [Row<S::Lane>],
    reduction: Reduction,
    out: &mut [Row<S::Lane>],
) {
    let product = &mut work[..spectrum.len()];
    pointwise::multiply(s, plan, window, spectrum, product);
    interpolate::combine_cosets(s, plan, &plan.product, product, usize::MAX);
    reduce_product(
        s,
        out,
        work.as_flattened(),
        (plan.p, &plan.modulus),
        reduction,
    );
}
