//! The vector operations that every kernel is written in.
//!
//! A back end is a zero-sized token that implements the traits here. All back ends give the same
//! bits for the same input. The `interval` back end carries ranges in place of values, so running
//! a kernel on it proves the kernel's bounds for every input.
//!
//! A vector has 256 bits, or 512 on a *wide* back end. [`RowWise`], [`Words`] and [`Longs`] hide the
//! difference, so each kernel is written once.
//!
//! A function that touches vectors is either `#[inline(always)]` or has its body inside
//! [`pass!`]. Anything else, closures included, may be compiled without the CPU's features and
//! run sixty times slower.

pub(crate) mod backend;
#[cfg(test)]
mod byte_interval;
mod bytes;
#[cfg(test)]
mod interval;
mod lanes;
#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
mod neon;
mod portable;
mod rows;
mod shuffle;
#[allow(dead_code, reason = "some targets have only the portable back end")]
mod tables;
mod token;
#[cfg(any(test, feature = "_twin"))]
mod twice;
mod words;
// Kernel and firmware targets turn the vector registers off.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86;

#[cfg(test)]
pub(crate) use byte_interval::{ByteInterval, ByteRange};
pub(crate) use bytes::{ByteRow, Bytes};
#[cfg(test)]
pub(crate) use interval::{Interval, Range};
pub(crate) use lanes::{Factor, Lanes, Modulo};
#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
pub(crate) use neon::Neon;
pub(crate) use portable::Portable;
pub(crate) use rows::{OneRow, PerRow, RowWise};
pub(crate) use shuffle::Shuffle;
pub use token::{Aligned, Row};
pub(crate) use token::{Token, pass, step};
#[cfg(any(test, feature = "_twin"))]
pub(crate) use twice::Twice;
pub(crate) use words::{Longs, Words};
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(crate) use x86::{Avx2, Avx512, Scalar};
