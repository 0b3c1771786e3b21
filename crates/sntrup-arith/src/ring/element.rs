//! Elements of R/q and R/3.

use core::fmt;
use core::hint::black_box;

use zeroize::{Zeroize, ZeroizeOnDrop};

use super::tables::{Ring, Rows};
use crate::secret::declassify::{Fact, declassify};
use crate::secret::zeroed::{wipe, zeros};
use crate::simd::Row;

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
    ($name:ident, $limit:expr, $is_small:literal) => {
        impl<R: Ring> $name<R> {
            /// The zero element.
            pub const fn zero() -> Self {
                Self(zeros())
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

        crate::zeroed!($name<R: Ring> { 0 });

        impl<R: Ring> Element<R> for $name<R> {
            const IS_SMALL: bool = $is_small;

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
                Self(self.0)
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
                wipe(&mut self.0);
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

element!(Rq, R::Q >> 1, false);
element!(R3, 1, true);

/// [`Rq`] or [`R3`].
pub trait Element<R: Ring> {
    /// Whether this is [`R3`].
    const IS_SMALL: bool;
    /// The stored rows.
    fn storage(&self) -> &R::Coefficients;
    /// The stored rows.
    fn storage_mut(&mut self) -> &mut R::Coefficients;
}

impl<R: Ring> From<&R3<R>> for Rq<R> {
    /// Reads a small polynomial as an element of R/q.
    fn from(small: &R3<R>) -> Self {
        Self(small.0)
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
    if declassify(Fact::KeyDigits, (signs >> 31) as i16) {
        return Err(Error::Range { limit });
    }
    Ok(())
}
