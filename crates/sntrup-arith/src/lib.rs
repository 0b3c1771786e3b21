//! Constant-time arithmetic in the rings of Streamlined NTRU Prime, with no heap and no `std`.
//!
//! For key exchange, use `sntrup-kem`. This crate is for those who work with the polynomials:
//! [`Rq`] and [`R3`] are the two rings of a parameter set, and a [`Backend`] says which vector
//! instructions to use.
//!
//! ```
//! use sntrup_arith::{Backend, Ring, Ring761, Rq};
//!
//! let backend = Backend::detect();
//! let mut coefficients = [0; Ring761::P];
//! coefficients[..3].copy_from_slice(&[5, -1, 2295]);
//! let a = Rq::<Ring761>::from_coefficients(&coefficients)?;
//!
//! let one = a.mul(backend, &a.invert(backend));
//! assert_eq!(one.coefficients()[..3], [1, 0, 0]);
//! # Ok::<(), sntrup_arith::Error>(())
//! ```
//!
//! The `mul` methods are the ones to use. The modules [`karatsuba`], [`schonhage`] and [`ntt`] have
//! the multipliers of "OpenSSLNTRU: Faster post-quantum TLS key exchange".

#![no_std]

#[cfg(feature = "_alloc")]
extern crate alloc;
#[cfg(test)]
extern crate std;

#[macro_use]
mod loops;

mod codec;
#[doc(hidden)]
pub mod internal;
mod invert;
mod multiply;
mod paper;
mod plain;
#[cfg(test)]
mod proof;
mod quotient;
mod ring;
mod sample;
mod secret;
mod sha512;
mod simd;

pub use paper::{karatsuba, ntt, schonhage};
pub use ring::element::{Error, R3, Rq};
pub use ring::tables::{Ring, Ring653, Ring761, Ring857, Ring953, Ring1013, Ring1277};
pub use simd::backend::Backend;
