//! Constant-time arithmetic in the rings of Streamlined NTRU Prime.

#![no_std]

#[cfg(test)]
extern crate std;

mod backend;
mod element;
mod modulus;
mod ring;
mod simd;
mod wipe;

pub use backend::Backend;
pub use element::{Error, R3, Rq};
pub use ring::{Ring, Ring653, Ring761, Ring857, Ring953, Ring1013, Ring1277};
