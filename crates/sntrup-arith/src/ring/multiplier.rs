//! What the KEM asks of a multiplier, and the default one's answer.

use super::tables::{Ring, Rows};
use super::trinomial::Reduction;
use crate::multiply::evaluate::{self, Input};
use crate::multiply::product;
use crate::simd::Row;
use crate::simd::backend::Backend;

/// A polynomial in the form that a [`Multiplier`] keeps between products.
#[derive(Clone, Copy)]
#[expect(missing_debug_implementations, reason = "secret")]
pub struct Operand<R: Ring>(pub(super) R::Spectrum);

crate::zeroed!(Operand<R: Ring> { 0 });

/// A polynomial on its way into a multiplier.
#[derive(Clone, Copy)]
#[expect(missing_debug_implementations, reason = "secret")]
pub struct Coefficients<'a> {
    pub(crate) rows: &'a [Row],
    pub(crate) is_small: bool,
}

impl<'a> Coefficients<'a> {
    fn input(self) -> Input<'a> {
        if self.is_small {
            Input::Small(self.rows)
        } else {
            Input::Any(self.rows)
        }
    }
}

/// The ring in which a product is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    /// In R/q.
    InRq,
    /// In R/q, with its centred coefficients then reduced modulo 3.
    InRqThenMod3,
    /// In R/3, of small operands.
    InR3,
}

/// A way to multiply one *loaded* polynomial by any number of operands.
///
/// Polynomials are centred, with zeros after their `p` coefficients.
pub trait Multiplier<R: Ring> {
    /// Scratch space for any step but an inversion in R/q.
    type Scratch: Rows;
    /// Scratch space for any step.
    type InversionScratch: Rows;
    /// Whether its operands are those of [`Toom`].
    const IS_DEFAULT: bool = false;

    /// Makes an operand of `poly`.
    fn prepare(backend: Backend, poly: Coefficients, operand: &mut [Row]);
    /// Loads `poly` into `scratch`.
    fn load(backend: Backend, poly: Coefficients, scratch: &mut [Row]);
    /// Makes an operand of the loaded polynomial, more cheaply than [`prepare`](Self::prepare).
    fn save(backend: Backend, scratch: &[Row], operand: &mut [Row]);
    /// Multiplies the loaded polynomial, which stays loaded, by `operand`.
    fn multiply(
        backend: Backend,
        kind: Product,
        scratch: &mut [Row],
        operand: &[Row],
        out: &mut [Row],
    );
}

/// The default multiplier. An operand is a spectrum, and a loaded polynomial is a window.
#[derive(Debug)]
pub enum Toom {}

impl<R: Ring> Multiplier<R> for Toom {
    type Scratch = R::ProductRows;
    type InversionScratch = R::InversionRows;
    const IS_DEFAULT: bool = true;

    fn prepare(backend: Backend, poly: Coefficients, operand: &mut [Row]) {
        let plan = &R::TABLES.plan;
        evaluate::spectrum_on(backend, plan, poly.input(), operand);
    }

    fn load(backend: Backend, poly: Coefficients, scratch: &mut [Row]) {
        let (plan, window) = (&R::TABLES.plan, &mut scratch[..2 * R::Spectrum::LEN]);
        evaluate::window_on(backend, plan, poly.input(), window);
    }

    fn save(backend: Backend, scratch: &[Row], operand: &mut [Row]) {
        evaluate::window_to_spectrum_on(backend, &scratch[..2 * R::Spectrum::LEN], operand);
    }

    fn multiply(
        backend: Backend,
        kind: Product,
        scratch: &mut [Row],
        operand: &[Row],
        out: &mut [Row],
    ) {
        let (window, rest) = scratch.split_at_mut(2 * R::Spectrum::LEN);
        let plan = &R::TABLES.plan;
        product::multiply_on(
            backend,
            plan,
            [window, operand],
            rest,
            kind.reduction(),
            out,
        );
    }
}

impl Product {
    /// What turns the product in R/q into this one. That of small operands is exact over the
    /// integers, since its coefficients are at most `2p < q/2` in size.
    pub(crate) fn reduction(self) -> Reduction {
        match self {
            Self::InRq => Reduction::ModQ,
            Self::InRqThenMod3 | Self::InR3 => Reduction::Mod3,
        }
    }
}
