//! Constant-time arithmetic in the rings of Streamlined NTRU Prime.

#![no_std]

#[cfg(test)]
extern crate std;

#[macro_use]
mod loops;

mod backend;
mod codec;
mod declassify;
mod divstep;
mod element;
mod entry;
#[doc(hidden)]
pub mod internal;
mod invertibility;
pub mod karatsuba;
mod modulus;
pub mod ntt;
#[cfg(test)]
mod overflow_proof;
mod ring;
pub mod schonhage;
mod sha512x4;
mod simd;
mod toom;
#[cfg(test)]
mod transform_proof;
mod trinomial;
mod wipe;

pub use backend::Backend;
pub use element::{Error, R3, Rq};
pub use ring::{Ring, Ring653, Ring761, Ring857, Ring953, Ring1013, Ring1277};
