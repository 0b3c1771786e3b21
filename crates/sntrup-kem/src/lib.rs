//! Streamlined NTRU Prime (sntrup), the post-quantum key encapsulation mechanism known from
//! OpenSSH. All six parameter sets, in constant time, with no heap and no `std`.
//!
//! Each parameter set, such as [`Sntrup761`], implements [`kem::Kem`]. These examples use the
//! `getrandom` feature. Without it, pass in a generator of your own.
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! use sntrup_kem::Sntrup761;
//! use sntrup_kem::kem::{Decapsulate, Encapsulate, Kem};
//!
//! let (dk, ek) = Sntrup761::generate_keypair();
//! let (ciphertext, sent) = ek.encapsulate();
//! assert_eq!(dk.decapsulate(&ciphertext), sent);
//! # }
//! ```
//!
//! Those traits return the shared key as a plain array, and cannot say why an input was refused.
//! The keys' own methods take slices, return an [`Error`], and give a [`SharedSecret`] that wipes
//! itself. Here both keys pass through bytes, as they would through files:
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! use sntrup_kem::kem::KeyExport;
//! use sntrup_kem::{DecapsulationKey, EncapsulationKey, Sntrup761, SystemRng};
//! use zeroize::Zeroizing;
//!
//! let dk = DecapsulationKey::<Sntrup761>::try_from_rng(&mut SystemRng)?;
//! let public = dk.encapsulation_key().to_bytes();
//! let secret = Zeroizing::new(dk.to_bytes());
//!
//! let ek = EncapsulationKey::<Sntrup761>::from_bytes(&public)?;
//! let (ciphertext, sent) = ek.encapsulate_secret(&mut SystemRng)?;
//!
//! let dk = DecapsulationKey::<Sntrup761>::from_bytes(&secret)?;
//! assert_eq!(dk.decapsulate_secret(&ciphertext)?, sent);
//! # }
//! # Ok::<(), sntrup_kem::Error>(())
//! ```
//!
//! To use a key only once, [`encapsulate`] and [`decapsulate`] take its bytes and make no key object.
//!
//! Keys and ciphertexts have the encodings of the round-3 specification. The bytes drawn from a
//! generator are fixed too, so a seeded generator gives the same keys in every release. A secret key
//! can also be stored as the 32 random bytes that [`kem::FromSeed`] makes it from:
//!
//! ```
//! use sntrup_kem::Sntrup761;
//! use sntrup_kem::kem::{FromSeed, Seed};
//!
//! let mut seed = zeroize::Zeroizing::new(Seed::<Sntrup761>::default());
//! getrandom::fill(&mut seed)?;
//!
//! let (dk, ek) = Sntrup761::from_seed(&seed);
//! assert_eq!(Sntrup761::from_seed(&seed), (dk, ek));
//! # Ok::<(), getrandom::Error>(())
//! ```
//!
//! With the `alloc` feature, the module `boxed` makes keys straight in a box, and `AnyDecapsulationKey`
//! and `AnyEncapsulationKey` are keys whose [`Set`] is known only at run time. Protocols that mix the
//! shared secret with another can build on [`lend`].
//!
//! Generating a key costs several encapsulations. For many keys, use `sntrup-batch`.
//! [`Backend::detect`] says which vector instructions are in use.
//!
//! # Coming from `ml-kem`
//!
//! Code that is generic over [`kem::Kem`] and [`kem::FromSeed`] works unchanged. A key here does not
//! keep its seed, so [`kem::KeyExport`] gives the full encoding, which [`kem::TryKeyInit`] reads.
//!
//! # Stack
//!
//! Each call keeps its arrays in one workspace on the stack, and wipes it. With their results, and
//! in a release build for x86-64 or AArch64, calls need at most this many KiB:
//!
//! | Call | sntrup761 | Any set |
//! |---|---:|---:|
//! | [`encapsulate`] | 24 | 48 |
//! | [`decapsulate`] | 28 | 48 |
//! | [`DecapsulationKey::try_from_rng`] | 48 | 80 |
//!
//! Each key that your own code holds or moves adds its size. The calls of `boxed` need 16 KiB.
//!
//! An unoptimised build needs up to 1 MiB. It wipes keys and workspaces, but not the copies and
//! temporaries that such code leaves on the stack. So set an `opt-level` in every profile that
//! handles real secrets, both for your crate and for `sntrup-arith`.
//!
//! # Features
//!
//! - `alloc`: the module `boxed`, and keys of any set.
//! - `getrandom`: `SystemRng`, and the calls of the [`kem`] traits that take no generator.
//! - `paper`: the module `paper`, which runs the KEM on the multipliers of the OpenSSLNTRU paper.
//! - `pkcs8`: key files in DER, by the traits of the `pkcs8` crate, which is re-exported. The
//!   encodings and their identifiers are Bouncy Castle's, and no standard. This turns on `alloc`.
//!   On Unix and Windows it also uses `std`, for paths.
//! - `pem`: the same as PEM text.
//! - `serde`: `Serialize` and `Deserialize` for both keys, with no heap. A key is its standard
//!   encoding: a byte string in binary formats, and lower-case hexadecimal in formats such as JSON.
//!   With `serde_json`, a list of numbers loads too. Formats are seldom constant-time and do not wipe their buffers.

#![no_std]
#![warn(clippy::integer_division_remainder_used)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(all(feature = "pkcs8", any(unix, windows)))]
extern crate std;

#[cfg(feature = "alloc")]
mod any;
mod api;
#[cfg(any(feature = "getrandom", all(feature = "pkcs8", any(unix, windows))))]
mod entropy;
mod error;
#[cfg(feature = "getrandom")]
mod expansion;
#[cfg(feature = "pkcs8")]
mod files;
mod hash;
mod identifiers;
mod keys;
mod operations;
mod set_value;
mod sets;
mod shared_secret;
mod sizes;
#[cfg(feature = "getrandom")]
mod system_rng;

#[cfg(feature = "alloc")]
pub use any::{decapsulation_key::AnyDecapsulationKey, encapsulation_key::AnyEncapsulationKey};
#[cfg(feature = "alloc")]
pub use api::boxed;
pub use api::from_bytes::{decapsulate, encapsulate};
pub use api::lend;
#[cfg(feature = "paper")]
pub use api::paper;
pub use error::{Damage, Error, Item};
#[cfg(feature = "pkcs8")]
pub use files::error::KeyFileError;
pub use kem::{self, Ciphertext};
pub use keys::{DecapsulationKey, EncapsulationKey, ParameterSet};
#[cfg(feature = "pkcs8")]
pub use pkcs8;
pub use rand_core;
#[cfg(feature = "alloc")]
pub use set_value::ParseSetError;
pub use set_value::Set;
pub use sets::{Sntrup653, Sntrup761, Sntrup857, Sntrup953, Sntrup1013, Sntrup1277};
pub use shared_secret::SharedSecret;
pub use sntrup_arith::Backend;
#[cfg(feature = "getrandom")]
pub use system_rng::SystemRng;

/// What batches, the adapters and the tests build on. Not part of the public API:
/// anything here may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::api::from_bytes::{decapsulate_on, encapsulate_on};
    #[cfg(feature = "pkcs8")]
    pub use crate::files::format::Format;
    #[cfg(all(feature = "pkcs8", any(unix, windows)))]
    pub use crate::files::passphrase::Lock;
    pub use crate::identifiers::{code_point, hybrid_code_point, object_identifier};
    pub use crate::operations::generation::Generation;
    pub use crate::shared_secret::mixed_secret;
}
