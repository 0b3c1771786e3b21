//! The return codes.

use core::ffi::{CStr, c_int};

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
        use sntrup_kem::Error::{DamagedKey, Generator, OutOfMemory, StuckGenerator};
        match error {
            DamagedKey(_) => Self::SecretKey,
            Generator | StuckGenerator => Self::Random,
            OutOfMemory => Self::Memory,
            _ => Self::Internal,
        }
    }
}

/// What a return code means.
pub fn describe(code: c_int) -> &'static CStr {
    const MEANINGS: [(c_int, &CStr); 8] = [
        (0, c"success"),
        (Error::Null as _, c"a pointer is null"),
        (Error::Count as _, c"the number of keys is out of range"),
        (Error::Overlap as _, c"two outputs overlap"),
        (Error::SecretKey as _, c"the secret key is damaged"),
        (Error::Random as _, c"the random generator failed"),
        (Error::Memory as _, c"out of memory"),
        (Error::Internal as _, c"internal error"),
    ];
    let known = MEANINGS.iter().find(|(known, _)| *known == code);
    known.map_or(c"unknown error code", |(_, meaning)| meaning)
}
