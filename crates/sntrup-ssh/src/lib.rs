//! SSH's `sntrup761x25519-sha512` key exchange, from RFC 9941, with no heap and no `std`.
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! use sntrup_ssh::{Client, SystemRng};
//!
//! let client = Client::new(&mut SystemRng)?;
//! let (reply, servers_secret) = sntrup_ssh::respond(client.share(), &mut SystemRng)?;
//! assert_eq!(client.finish(&reply)?, servers_secret);
//! # }
//! # Ok::<(), sntrup_ssh::Error>(())
//! ```
//!
//! | Here | In SSH | Content |
//! |---|---|---|
//! | [`Client::share`] | `Q_C`, in `SSH_MSG_KEX_ECDH_INIT` | sntrup761 public key ‖ X25519 public key |
//! | The reply of [`respond`] | `Q_S`, in `SSH_MSG_KEX_ECDH_REPLY` | Ciphertext ‖ X25519 public key |
//! | [`SharedSecret`] | `K` | SHA-512(sntrup761 shared key ‖ X25519 secret) |
//!
//! The rest is the transport's work. It must encode `K` as a `string`, not as an `mpint`, use SHA-512
//! for the exchange hash, and check the server's signature on that hash: nothing here authenticates.
//!
//! The hybrid of `rustls-sntrup` has its parts in the other order and does not hash its secret, so
//! the two do not interoperate.
//!
//! # Stack
//!
//! In a release build for x86-64 or AArch64, [`Client::new`] needs at most 64 KiB with its result,
//! and every other call 32 KiB. What [`sntrup_kem`] says of unoptimised builds holds here too.
//!
//! # Features
//!
//! - `getrandom`: `SystemRng`, a generator on the operating system's randomness.

#![no_std]
#![warn(clippy::integer_division_remainder_used)]

mod client;
mod error;
mod secret;
mod server;
mod x25519;

pub use client::Client;
pub use error::Error;
pub use rand_core;
pub use secret::SharedSecret;
pub use server::respond;
#[cfg(feature = "getrandom")]
pub use sntrup_kem::SystemRng;
use sntrup_kem::{ParameterSet, Sntrup761};

/// The method's names: the RFC's, and the one that OpenSSH had first. Offer both.
pub const NAMES: [&str; 2] = [
    "sntrup761x25519-sha512",
    "sntrup761x25519-sha512@openssh.com",
];

/// Bytes in a client's share: 1190.
pub const SHARE_LEN: usize = Sntrup761::ENCAPSULATION_KEY_LEN + x25519::LEN;

/// Bytes in a server's reply: 1071.
pub const REPLY_LEN: usize = Sntrup761::CIPHERTEXT_LEN + x25519::LEN;
