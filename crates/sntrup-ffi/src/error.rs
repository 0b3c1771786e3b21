//! The return codes.

use sntrup_batch::internal::OutOfMemory;

/// Why a call failed. The numbers are in the header, and never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    Null = -1,
    Count = -2,
    Overlap = -3,
    SecretKey = -4,
    Random = -5,
    Memory = -6,
    Internal = -7,
}

impl From<sntrup_kem::Error> for Error {
    fn from(error: sntrup_kem::Error) -> Self {
        use sntrup_kem::Error::{DamagedKey, Generator, StuckGenerator};
        match error {
            DamagedKey(_) => Self::SecretKey,
            Generator | StuckGenerator => Self::Random,
            _ => Self::Internal,
        }
    }
}

impl From<OutOfMemory> for Error {
    fn from(_: OutOfMemory) -> Self {
        Self::Memory
    }
}
