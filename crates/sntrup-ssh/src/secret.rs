//! The secret that both sides end with.

use core::fmt;

use ctutils::CtEq;
use sha2::{Digest, Sha512};
use zeroize::{ZeroizeOnDrop, zeroize_bytes};

/// The exchange's `K`. It is wiped on drop, compares in constant time, and prints nothing.
///
/// Encode it as a `string`. As an `mpint`, about half of all secrets would come out wrong.
pub struct SharedSecret([u8; 64]);

impl SharedSecret {
    /// `K = SHA-512(sntrup761 shared key ‖ X25519 secret)`
    pub(crate) fn of(
        sntrup: &sntrup_kem::SharedSecret,
        x25519: &x25519_dalek::SharedSecret,
    ) -> Self {
        let mut hash = Sha512::new();
        hash.update(sntrup);
        hash.update(x25519);
        Self(hash.finalize().into())
    }

    /// The secret. A copy of it is the caller's to wipe.
    pub fn as_bytes(&self) -> &[u8; 64] {
        &self.0
    }
}

impl AsRef<[u8]> for SharedSecret {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl PartialEq for SharedSecret {
    fn eq(&self, other: &Self) -> bool {
        self.0.ct_eq(&other.0).to_bool()
    }
}

impl Eq for SharedSecret {}

impl fmt::Debug for SharedSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SharedSecret").finish_non_exhaustive()
    }
}

impl Drop for SharedSecret {
    fn drop(&mut self) {
        zeroize_bytes(&mut self.0);
    }
}

impl ZeroizeOnDrop for SharedSecret {}
