//! The secret that both sides end with.

use sha2::{Digest, Sha512};
use sntrup_kem::internal::mixed_secret;

/// The exchange's `K`. It is wiped on drop, compares in constant time, and prints nothing.
///
/// Encode it as a `string`. As an `mpint`, about half of all secrets would come out wrong.
pub type SharedSecret = sntrup_kem::SharedSecret<64>;

/// `K = SHA-512(sntrup761 shared key ‖ X25519 secret)`
pub(crate) fn mix(
    sntrup: &sntrup_kem::SharedSecret,
    x25519: &x25519_dalek::SharedSecret,
) -> SharedSecret {
    let mut hash = Sha512::new();
    hash.update(sntrup);
    hash.update(x25519);
    mixed_secret(hash.finalize().into())
}
