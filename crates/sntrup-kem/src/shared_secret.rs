//! The key that both sides end with.

use core::fmt;

use ctutils::CtEq;
use zeroize::{ZeroizeOnDrop, zeroize_bytes};

/// A shared key, of 32 bytes from the KEM itself. It is wiped on drop, compares in constant time,
/// and prints nothing.
#[derive(Clone)]
pub struct SharedSecret<const N: usize = 32>(pub(crate) [u8; N]);

/// The secret of a protocol that mixes the KEM's with another.
pub fn mixed_secret<const N: usize>(bytes: [u8; N]) -> SharedSecret<N> {
    SharedSecret(bytes)
}

impl<const N: usize> SharedSecret<N> {
    /// The key. A copy of it is the caller's to wipe.
    pub fn as_bytes(&self) -> &[u8; N] {
        &self.0
    }
}

impl<const N: usize> AsRef<[u8]> for SharedSecret<N> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl<const N: usize> PartialEq for SharedSecret<N> {
    fn eq(&self, other: &Self) -> bool {
        self.0.ct_eq(&other.0).to_bool()
    }
}

impl<const N: usize> Eq for SharedSecret<N> {}

impl<const N: usize> fmt::Debug for SharedSecret<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SharedSecret").finish_non_exhaustive()
    }
}

impl<const N: usize> Drop for SharedSecret<N> {
    fn drop(&mut self) {
        zeroize_bytes(&mut self.0);
    }
}

impl<const N: usize> ZeroizeOnDrop for SharedSecret<N> {}
