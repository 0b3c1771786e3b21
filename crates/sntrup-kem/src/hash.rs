//! The hash function of the specification, and its uses.

pub(crate) use sntrup_arith::internal::{Digest as Hash, Pending};

/// The first byte of each hashed message.
pub(crate) mod prefix {
    pub(crate) const REJECTION: u8 = 0;
    pub(crate) const SESSION: u8 = 1;
    pub(crate) const CONFIRMATION: u8 = 2;
    pub(crate) const SECRET: u8 = 3;
    pub(crate) const PUBLIC_KEY: u8 = 4;
    /// Ours alone, and part of no key or ciphertext.
    pub(crate) const BLIND: u8 = 5;
}
