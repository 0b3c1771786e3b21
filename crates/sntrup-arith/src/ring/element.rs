//! Elements of R/q and R/3.

use core::fmt;
use core::hint::black_box;

use zeroize::{Zeroize, ZeroizeOnDrop};

use crate::internal::{self, Multiplier, Spectrum};
use crate::ring::tables::{Ring, Rows};
use crate::ring::trinomial::Reduction;
use crate::secret::wipe::{wipe, with_clean_stack};
use crate::simd::Row;
use crate::{Backend, karatsuba};

/// An element of the field R/q = `(Z/q)[x]/(x^p − x − 1)`.
///
/// Its coefficients run from `−(q−1)/2` to `(q−1)/2`. It is wiped on drop.
pub struct Rq<R: Ring>(R::Coefficients);

/// An element of the ring R/3 = `(Z/3)[x]/(x^p − x − 1)`, or a *small* polynomial.
///
/// Its coefficients are −1, 0 and 1. It is wiped on drop.
pub struct R3<R: Ring>(R::Coefficients);

/// Why coefficients do not make an element of a ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// There were not `p` coefficients.
    #[non_exhaustive]
    Length {
        /// The ring's `p`.
        expected: usize,
        /// How many were given.
        found: usize,
    },
    /// A coefficient was too large.
    #[non_exhaustive]
    Range {
        /// The largest absolute value allowed.
        limit: i16,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length { expected, found } => {
                write!(f, "expected {expected} coefficients, found {found}")
            }
            Self::Range { limit } => write!(f, "expected coefficients from -{limit} to {limit}"),
        }
    }
}

impl core::error::Error for Error {}

macro_rules! element {
    ($name:ident, $limit:expr, $reduction:ident) => {
        impl<R: Ring> $name<R> {
            /// The zero element.
            pub const fn zero() -> Self {
                Self(Rows::ZERO)
            }

            /// The element with these centred coefficients, constant term first.
            ///
            /// # Errors
            ///
            /// Fails unless there are `p` coefficients and all are in range.
            pub fn from_coefficients(coefficients: &[i16]) -> Result<Self, Error> {
                check(coefficients, R::P, $limit)?;
                let mut element = Self::zero();
                element.rows_mut().as_flattened_mut()[..R::P].copy_from_slice(coefficients);
                Ok(element)
            }

            /// The `p` centred coefficients, constant term first.
            pub fn coefficients(&self) -> &[i16] {
                &self.rows().as_flattened()[..R::P]
            }

            /// The coefficients, then zeros to the end of the last row.
            pub(crate) fn rows(&self) -> &[Row] {
                self.0.rows()
            }

            /// The caller leaves centred coefficients, and zeros after them.
            pub(crate) fn rows_mut(&mut self) -> &mut [Row] {
                self.0.rows_mut()
            }
        }

        impl<R: Ring> Element<R> for $name<R> {
            const REDUCTION: Reduction = Reduction::$reduction;

            fn storage(&self) -> &R::Coefficients {
                &self.0
            }

            fn storage_mut(&mut self) -> &mut R::Coefficients {
                &mut self.0
            }
        }

        // Derived, this would put hidden types in the public bounds.
        impl<R: Ring> Clone for $name<R> {
            fn clone(&self) -> Self {
                Self(self.0.clone())
            }
        }

        /// Compares in constant time.
        impl<R: Ring> PartialEq for $name<R> {
            fn eq(&self, other: &Self) -> bool {
                let pairs = self.coefficients().iter().zip(other.coefficients());
                pairs.fold(0, |differences, (a, b)| black_box(differences | (a ^ b))) == 0
            }
        }

        impl<R: Ring> Eq for $name<R> {}

        impl<R: Ring> Default for $name<R> {
            fn default() -> Self {
                Self::zero()
            }
        }

        impl<R: Ring> fmt::Debug for $name<R> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }

        impl<R: Ring> Zeroize for $name<R> {
            fn zeroize(&mut self) {
                wipe(self.rows_mut());
            }
        }

        impl<R: Ring> Drop for $name<R> {
            fn drop(&mut self) {
                self.zeroize();
            }
        }

        impl<R: Ring> ZeroizeOnDrop for $name<R> {}
    };
}

element!(Rq, R::Q >> 1, ModQ);
element!(R3, 1, Mod3);

/// The stack that each kind of operation may use, in the largest ring.
const PRODUCT_STACK: usize = 40 << 10;
const INVERSION_STACK: usize = 56 << 10;
const SMALL_INVERSION_STACK: usize = 20 << 10;

impl<R: Ring> Rq<R> {
    /// The product, by the multiplier that is fastest on `backend`.
    #[must_use]
    pub fn mul(&self, backend: Backend, other: &Self) -> Self {
        with_clean_stack::<PRODUCT_STACK, _>(|| product(backend, self, other))
    }

    /// The inverse, by divsteps. Every element has one but zero, which gives zero.
    #[must_use]
    pub fn invert(&self, backend: Backend) -> Self {
        with_clean_stack::<INVERSION_STACK, _>(|| {
            let mut inverse = Self::zero();
            internal::invert_mod_q(backend, self, &mut inverse);
            inverse
        })
    }
}

impl<R: Ring> R3<R> {
    /// The product, by the multiplier that is fastest on `backend`.
    #[must_use]
    pub fn mul(&self, backend: Backend, other: &Self) -> Self {
        // Without vectors, it pays most to fit many coefficients in each integer.
        if backend == Backend::PORTABLE {
            return karatsuba::mul(backend, self, other);
        }
        with_clean_stack::<PRODUCT_STACK, _>(|| product(backend, self, other))
    }

    /// The inverse, by divsteps, if there is one. Timing reveals only whether there is.
    #[must_use]
    pub fn invert(&self, backend: Backend) -> Option<Self> {
        with_clean_stack::<SMALL_INVERSION_STACK, _>(|| {
            let mut inverse = Self::zero();
            internal::invert_mod_3(backend, self, &mut inverse).then_some(inverse)
        })
    }

    /// Whether there is an inverse, by remainders modulo the factors of `x^p − x − 1`.
    ///
    /// This is much faster than inverting. It takes the same time on all invertible elements but
    /// a share below 2⁻¹⁵⁰, which includes those of low degree.
    #[must_use]
    pub fn is_invertible(&self, backend: Backend) -> bool {
        with_clean_stack::<SMALL_INVERSION_STACK, _>(|| internal::is_invertible(backend, self))
    }
}

fn product<R: Ring, E: Element<R> + Default>(backend: Backend, a: &E, b: &E) -> E {
    let (mut multiplier, mut spectrum) = (Multiplier::new(backend), Spectrum::ZERO);
    let mut product = E::default();
    multiplier.load(a);
    spectrum.evaluate(backend, b);
    multiplier.multiply(&spectrum, &mut product);
    product
}

/// [`Rq`] or [`R3`].
pub trait Element<R: Ring> {
    /// What makes a product an element of this ring.
    const REDUCTION: Reduction;
    /// The stored rows.
    fn storage(&self) -> &R::Coefficients;
    /// The stored rows.
    fn storage_mut(&mut self) -> &mut R::Coefficients;
}

impl<R: Ring> From<&R3<R>> for Rq<R> {
    /// Reads a small polynomial as an element of R/q.
    fn from(small: &R3<R>) -> Self {
        Self(small.0.clone())
    }
}

/// Checks length and range. Only the verdict steers a branch.
fn check(coefficients: &[i16], expected: usize, limit: i16) -> Result<(), Error> {
    let found = coefficients.len();
    if found != expected {
        return Err(Error::Length { expected, found });
    }
    let bound = i32::from(limit);
    let signs = coefficients.iter().fold(0, |signs, &c| {
        signs | bound.wrapping_sub(c.into()) | bound.wrapping_add(c.into())
    });
    if signs < 0 {
        return Err(Error::Range { limit });
    }
    Ok(())
}
