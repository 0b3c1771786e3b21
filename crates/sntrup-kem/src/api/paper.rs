//! The KEM on the multipliers of "OpenSSLNTRU: Faster post-quantum TLS key exchange".
//!
//! Products in R/3 use Karatsuba's method and a five-way split, and those in R/q use Schönhage's and
//! Nussbaumer's. Every byte of every result is the same as by default, and the calls are as
//! constant-time. They are slower and take more stack, so they are for study and comparison.
//! `sntrup_batch::paper::generate` makes keys on the same multipliers.
//!
//! This module needs the `paper` feature.

use kem::Ciphertext;
use rand_core::TryCryptoRng;
use sntrup_arith::Backend;
use sntrup_arith::internal::Paper;

use super::from_bytes::{decapsulate_on, encapsulate_on};
use crate::error::Error;
use crate::keys::ParameterSet;
use crate::shared_secret::SharedSecret;

/// [`encapsulate`](crate::encapsulate) on the paper's multipliers.
///
/// # Errors
///
/// As for that function.
pub fn encapsulate<P: ParameterSet>(
    encapsulation_key: &[u8],
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<(Ciphertext<P>, SharedSecret), Error> {
    encapsulate_on::<P, Paper>(Backend::detect(), encapsulation_key, rng)
}

/// [`decapsulate`](crate::decapsulate) on the paper's multipliers.
///
/// # Errors
///
/// As for that function.
pub fn decapsulate<P: ParameterSet>(
    decapsulation_key: &[u8],
    ciphertext: &[u8],
) -> Result<SharedSecret, Error> {
    decapsulate_on::<P, Paper>(Backend::detect(), decapsulation_key, ciphertext)
}
