//! Streamlined NTRU Prime (sntrup), the post-quantum key encapsulation mechanism known from
//! OpenSSH. All six parameter sets, in constant time, with no heap and no `std`.
//!
//! Each parameter set, such as [`Sntrup761`], implements [`kem::Kem`]:
//!
//! ```
//! use sntrup_kem::Sntrup761;
//! use sntrup_kem::kem::{Decapsulate, Encapsulate, Kem};
//! # use sntrup_kem::rand_core::SeedableRng;
//! # let mut rng = chacha20::ChaCha12Rng::from_seed([7; 32]);
//!
//! let (dk, ek) = Sntrup761::generate_keypair_from_rng(&mut rng);
//! let (ciphertext, sent) = ek.encapsulate_with_rng(&mut rng);
//! assert_eq!(dk.decapsulate(&ciphertext), sent);
//! ```
//!
//! Those traits return the shared key as a plain array, and cannot say why an input was refused.
//! The keys' own methods take slices, return an [`Error`], and give a [`SharedSecret`] that wipes
//! itself:
//!
//! ```
//! use sntrup_kem::{DecapsulationKey, EncapsulationKey, Sntrup761};
//! # use sntrup_kem::rand_core::SeedableRng;
//! # let mut rng = chacha20::ChaCha12Rng::from_seed([7; 32]);
//!
//! let dk = DecapsulationKey::<Sntrup761>::try_from_rng(&mut rng)?;
//! let public = dk.encapsulation_key().as_bytes();
//!
//! let ek = EncapsulationKey::<Sntrup761>::from_bytes(public)?;
//! let (ciphertext, sent) = ek.encapsulate_secret(&mut rng)?;
//!
//! assert_eq!(dk.decapsulate_secret(&ciphertext)?, sent);
//! # Ok::<(), sntrup_kem::Error>(())
//! ```
//!
//! Keys and ciphertexts have the encodings of the round-3 specification. The bytes drawn from a
//! generator are fixed too, so a seeded generator gives the same keys in every release.
//!
//! Generating a key costs several encapsulations. For many keys, use `sntrup-batch`.
//!
//! # Stack
//!
//! Any call fits 128 KiB of stack when optimised, and far less for the smaller sets. If this crate's
//! caller or `sntrup-arith` is built without optimisation, each call wipes 512 KiB of stack and
//! needs up to 1 MiB. So on a small device, set an `opt-level` in every profile.
//!
//! # Features
//!
//! - `getrandom`: `SystemRng`, and the calls of the [`kem`] traits that take no generator.

#![no_std]
#![warn(clippy::integer_division_remainder_used)]

mod decapsulation;
mod encapsulation;
mod error;
mod generation;
mod hash;
mod parameters;
mod shared_secret;
#[cfg(feature = "getrandom")]
mod system_rng;

pub use decapsulation::DecapsulationKey;
pub use encapsulation::EncapsulationKey;
pub use error::{Damage, Error, Item};
pub use kem::{self, Ciphertext};
pub use parameters::{
    ParameterSet, Sntrup653, Sntrup761, Sntrup857, Sntrup953, Sntrup1013, Sntrup1277,
};
pub use rand_core;
pub use shared_secret::SharedSecret;
pub use sntrup_arith::Backend;
#[cfg(feature = "getrandom")]
pub use system_rng::SystemRng;

/// What `sntrup-batch` builds on. Not part of the public API: it may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::generation::{Draft, hash_drafts, outlined};
}
