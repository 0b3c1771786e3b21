//! The hash function of the specification, and its five uses.

use sha2::{Digest, Sha512};

/// The first half of a SHA-512 digest.
pub(crate) type Hash = [u8; 32];

/// The first byte of each hashed message.
pub(crate) mod prefix {
    pub(crate) const REJECTION: u8 = 0;
    pub(crate) const SESSION: u8 = 1;
    pub(crate) const CONFIRMATION: u8 = 2;
    pub(crate) const SECRET: u8 = 3;
    pub(crate) const PUBLIC_KEY: u8 = 4;
}

/// `H(prefix, parts[0] ‖ parts[1] ‖ …)`.
#[inline(never)]
pub(crate) fn hash(prefix: u8, parts: &[&[u8]]) -> Hash {
    let mut hasher = Sha512::new_with_prefix([prefix]);
    for part in parts {
        hasher.update(part);
    }
    hasher.finalize().as_chunks().0[0]
}
