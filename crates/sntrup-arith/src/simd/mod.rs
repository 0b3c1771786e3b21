//! The vector operations that every kernel but the [plain](crate::plain) ones is written in.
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
mod detect;
#[cfg(test)]
mod interval;
mod lanes;
// The one list of the targets that have vector back ends. Kernel and firmware targets for these
// CPUs turn the vector registers off.
#[cfg_attr(
    not(sntrup_backend = "portable"),
    cfg_attr(
        all(target_arch = "x86_64", target_feature = "sse2"),
        path = "x86/mod.rs"
    ),
    cfg_attr(
        all(
            target_arch = "aarch64",
            target_feature = "neon",
            target_endian = "little"
        ),
        path = "neon/mod.rs"
    ),
    cfg_attr(
        all(target_arch = "wasm32", target_feature = "simd128"),
        path = "simd128/mod.rs"
    )
)]
pub(crate) mod native;
mod portable;
mod rows;
mod scalar;
mod shuffle;
#[allow(dead_code, reason = "only some targets' back ends look bytes up")]
mod tables;
mod token;
#[cfg(any(test, feature = "_twin"))]
mod twice;
mod words;

#[cfg(test)]
pub(crate) use byte_interval::{ByteInterval, ByteRange};
pub(crate) use bytes::{ByteRow, Bytes};
pub(crate) use detect::Detect;
#[cfg(test)]
pub(crate) use interval::{Interval, Range};
pub(crate) use lanes::{Factor, Lanes, Modulo};
pub(crate) use portable::Portable;
pub(crate) use rows::{OneRow, PerRow, RowWise};
pub(crate) use scalar::Scalar;
pub(crate) use shuffle::Shuffle;
pub use token::{Aligned, Row};
pub(crate) use token::{Token, pass, step};
#[cfg(any(test, feature = "_twin"))]
pub(crate) use twice::Twice;
pub(crate) use words::{Longs, Words};
