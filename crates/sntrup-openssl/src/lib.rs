//! An OpenSSL provider with the Streamlined NTRU Prime groups for TLS 1.3.
//!
//! The crate builds a module for OpenSSL to load, and has no Rust API. `docs/openssl.md` says how to
//! install and set it up. It does not link libcrypto, so one build serves OpenSSL 3.0 to 4.1.
//!
//! From the top down: `ffi` speaks OpenSSL's C interface and holds all the `unsafe`. `provider`
//! opens each `group` as the `config` says. A `key` joins the parts from `sntrup` and `x25519`,
//! and `files` stores it, under a `cipher` if asked.
//!
//! The module starts no thread and keeps nothing on the heap outside OpenSSL's objects, so it can be
//! unloaded as soon as those are freed.

#![doc = include_str!("../reference.md")]

mod cipher;
mod config;
mod error;
mod ffi;
mod files;
mod group;
mod key;
mod provider;
mod sntrup;
mod x25519;

/// Bytes that are wiped on drop. They are on the heap so that moves leave no copy, and must be made
/// at their final size so that growth leaves none.
type Secret = zeroize::Zeroizing<Vec<u8>>;
