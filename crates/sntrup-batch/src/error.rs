//! What can go wrong.

use core::fmt;

/// Why no keys were made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// Key generation failed, as it does when the random generator fails.
    Kem(sntrup_kem::Error),
    /// So many keys are over the call's limit, or there is no memory for them.
    #[non_exhaustive]
    TooManyKeys {
        /// How many were asked for.
        requested: usize,
    },
    /// The operating system could not start a thread for background refill.
    NoThread,
}

impl From<sntrup_kem::Error> for Error {
    fn from(error: sntrup_kem::Error) -> Self {
        Self::Kem(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Kem(error) => error.fmt(f),
            Self::TooManyKeys { requested: 1 } => f.write_str("cannot hold 1 key"),
            Self::TooManyKeys { requested } => write!(f, "cannot hold {requested} keys"),
            Self::NoThread => f.write_str("could not start the refill thread"),
        }
    }
}

impl core::error::Error for Error {}
