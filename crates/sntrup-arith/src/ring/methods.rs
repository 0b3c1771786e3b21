//! The public operations on elements. Each is one step, in a workspace of its own.

use super::arithmetic::Arithmetic;
use super::element::{R3, Rq};
use super::multiplier::Operand;
use super::tables::Ring;
use crate::paper::karatsuba;
use crate::secret::workspace::on_stack;
use crate::simd::backend::Backend;

impl<R: Ring> Rq<R> {
    /// The product, by the multiplier that is fastest on `backend`.
    #[must_use]
    pub fn mul(&self, backend: Backend, other: &Self) -> Self {
        on_stack(|work: &mut Multiplication<R>| {
            let mut ring = Arithmetic::<R>::new(backend, &mut work.scratch);
            let (other, mut product) = (ring.prepare(other, &mut work.operand), Self::zero());
            ring.load(self).times(other, &mut product);
            product
        })
    }

    /// The inverse, by divsteps, in constant time. Every element has one but zero, which gives zero.
    #[must_use]
    pub fn invert(&self, backend: Backend) -> Self {
        on_stack(|scratch: &mut R::InversionRows| {
            let mut inverse = Self::zero();
            Arithmetic::<R>::new(backend, scratch).invert_mod_q(self, &mut inverse);
            inverse
        })
    }
}

impl<R: Ring> R3<R> {
    /// The product, by the multiplier that is fastest on `backend`.
    #[must_use]
    pub fn mul(&self, backend: Backend, other: &Self) -> Self {
        // The KEM's multiplier wins only when its operands are already evaluated.
        karatsuba::mul(backend, self, other)
    }

    /// The inverse, by divsteps, if there is one. Timing reveals only whether there is.
    #[must_use]
    pub fn invert(&self, backend: Backend) -> Option<Self> {
        on_stack(|scratch: &mut R::LightRows| {
            let mut inverse = self.clone();
            Arithmetic::<R>::new(backend, scratch).invert_mod_3(&mut inverse)?;
            Some(inverse)
        })
    }

    /// Whether there is an inverse, by remainders modulo the factors of `x^p − x − 1`.
    ///
    /// This is much faster than inverting. It takes the same time on all invertible elements but
    /// a share below 2⁻¹⁵⁰, which includes those of low degree.
    #[must_use]
    pub fn is_invertible(&self, backend: Backend) -> bool {
        on_stack(|scratch: &mut R::LightRows| {
            Arithmetic::<R>::new(backend, scratch).is_invertible(self)
        })
    }
}

struct Multiplication<R: Ring> {
    scratch: R::ProductRows,
    operand: Operand<R>,
}

crate::zeroed!(Multiplication<R: Ring> { scratch, operand });
