//! What can go wrong.

use core::fmt;

/// Why an exchange must be abandoned.
///
/// A forged reply of the right length is no error. It gives a secret that the server does not have,
/// so the signature on the exchange hash fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The peer's share or reply has the wrong length.
    #[non_exhaustive]
    Length {
        /// The length that the method needs.
        expected: usize,
        /// The length given.
        found: usize,
    },
    /// The peer's X25519 key gives an all-zero secret.
    LowOrderPoint,
    /// Our own end failed, as when its random generator does.
    Kem(sntrup_kem::Error),
}

impl From<sntrup_kem::Error> for Error {
    fn from(error: sntrup_kem::Error) -> Self {
        Self::Kem(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length { expected, found } => write!(
                f,
                "wrong length of the peer's key exchange value: expected {expected} bytes, found {found}"
            ),
            Self::LowOrderPoint => f.write_str("the peer's X25519 key gives an all-zero secret"),
            Self::Kem(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for Error {}
