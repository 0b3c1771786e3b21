//! What the KEM asks of a multiplier, and the default one's answer.

use super::tables::{Ring, Rows};
use super::trinomial::Reduction;
use crate::multiply::evaluate::{self, Input};
use crate::multiply::product;
use crate::plain;
use crate::simd::Row;
use crate::simd::backend::Backend;

/// A polynomial in the form that a [`Multiplier`] keeps between products.
#[derive(Clone, Copy)]
#[expect(missing_debug_implementations, reason = "secret")]
pub struct Operand<R: Ring>(pub(super) R::OperandRows);

crate::zeroed!(Operand<R: Ring> { 0 });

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
    /// Whether its operands are those of [`Fastest`].
    const IS_DEFAULT: bool = false;

    /// Makes an operand of `poly`.
    fn prepare(backend: Backend, poly: Input, operand: &mut [Row]);
    /// Loads `poly` into `scratch`.
    fn load(backend: Backend, poly: Input, scratch: &mut [Row]);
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

/// The default multiplier: whichever is fastest on the back end.
///
/// On vectors an operand is a spectrum, and a loaded polynomial is a window. On the portable back end
/// they are coefficients and digits. So an operand serves only the kind of back end that made it.
#[derive(Debug)]
pub enum Fastest {}

impl<R: Ring> Multiplier<R> for Fastest {
    type Scratch = R::ProductRows;
    type InversionScratch = R::InversionRows;
    const IS_DEFAULT: bool = true;

    fn prepare(backend: Backend, poly: Input, operand: &mut [Row]) {
        match backend.vectors() {
            Some(on) => evaluate::spectrum_on(on, R::PLAN, poly, operand),
            None => plain::product::prepare(poly.rows(), operand),
        }
    }

    fn load(backend: Backend, poly: Input, scratch: &mut [Row]) {
        let Some(on) = backend.vectors() else {
            return R::plain_load(poly.rows(), scratch);
        };
        let window = &mut scratch[..2 * R::OperandRows::LEN];
        evaluate::window_on(on, R::PLAN, poly, window);
    }

    fn save(backend: Backend, scratch: &[Row], operand: &mut [Row]) {
        let Some(on) = backend.vectors() else {
            return R::plain_save(scratch, operand);
        };
        evaluate::window_to_spectrum_on(on, &scratch[..2 * R::OperandRows::LEN], operand);
    }

    fn multiply(
        backend: Backend,
        kind: Product,
        scratch: &mut [Row],
        operand: &[Row],
        out: &mut [Row],
    ) {
        let Some(on) = backend.vectors() else {
            return R::plain_multiply(scratch, operand, kind.reduction(), out);
        };
        let (window, rest) = scratch.split_at_mut(2 * R::OperandRows::LEN);
        product::multiply_on(on, R::PLAN, [window, operand], rest, kind.reduction(), out);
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
