//! The three loops that take nearly all the time.
//!
//! Most vector units multiply into wider lanes, and a compiler can use those on the loops in [`any`].
//! SSE2 has only a dot product of pairs, which compilers seldom find. Every x86-64 CPU has that, so
//! there the same loops are written with it.

#[cfg_attr(target_feature = "sse2", allow(dead_code))]
mod any;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod sse2;
#[cfg(test)]
mod tests;

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
pub(super) use any::{block, combine, two_dots};
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(super) use sse2::{block, combine, two_dots};

/// A loop may go on past the lengths that it is given, by fewer lanes than this.
pub(crate) const OVERRUN: usize = 8;
/// The terms in each 32-bit part of a long dot product.
pub(crate) const TERMS: usize = 64;
