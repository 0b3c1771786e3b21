//! What can go wrong, and the reason that OpenSSL is given for it.

use std::ffi::CStr;
use std::fmt;

#[derive(Debug)]
pub enum Error {
    /// The key, the value, and what is wrong with it.
    Setting(String),
    Null(&'static str),
    ShortBuffer {
        item: &'static str,
        needed: usize,
        found: usize,
    },
    Length {
        item: &'static str,
        expected: usize,
        found: usize,
    },
    Parameter {
        name: String,
        expected: String,
    },
    /// A parameter that cannot be honoured, and why not.
    Refused(&'static CStr, &'static str),
    Missing(&'static str),
    NotAPair,
    LowOrderPoint,
    Sntrup(sntrup_batch::Error),
    /// A file names one of our sets, and is not a key of it.
    File(pkcs8::Error),
    Passphrase,
    Output,
    /// A bug in this module, and its message.
    Panic(String),
}

/// Programs can test for these numbers, so none may change.
#[derive(Clone, Copy, Debug)]
pub enum Reason {
    Setting = 1,
    Null = 2,
    ShortBuffer = 3,
    Length = 4,
    Parameter = 5,
    Missing = 6,
    InvalidKey = 7,
    LowOrderPoint = 8,
    Generator = 9,
    Internal = 10,
    Memory = 11,
    File = 12,
    Passphrase = 13,
    Output = 14,
}

pub const REASONS: [(Reason, &CStr); 14] = [
    (Reason::Setting, c"bad setting"),
    (Reason::Null, c"null pointer"),
    (Reason::ShortBuffer, c"buffer too small"),
    (Reason::Length, c"wrong length"),
    (Reason::Parameter, c"bad parameter"),
    (Reason::Missing, c"missing key"),
    (Reason::InvalidKey, c"invalid key"),
    (Reason::LowOrderPoint, c"low-order point"),
    (Reason::Generator, c"no randomness"),
    (Reason::Internal, c"internal error"),
    (Reason::Memory, c"out of memory"),
    (Reason::File, c"bad key file"),
    (Reason::Passphrase, c"no passphrase"),
    (Reason::Output, c"write failed"),
];

impl Error {
    pub fn check_len(item: &'static str, bytes: &[u8], expected: usize) -> Result<(), Self> {
        match bytes.len() {
            found if found == expected => Ok(()),
            found => Err(Self::Length {
                item,
                expected,
                found,
            }),
        }
    }

    pub fn check_room(item: &'static str, found: usize, needed: usize) -> Result<(), Self> {
        if found < needed {
            return Err(Self::ShortBuffer {
                item,
                needed,
                found,
            });
        }
        Ok(())
    }

    pub fn reason(&self) -> Reason {
        use sntrup_batch::Error::{Kem, TooManyKeys};
        use sntrup_kem::Error::{DamagedKey, Generator, OutOfMemory, StuckGenerator};
        match self {
            Self::Setting(_) => Reason::Setting,
            Self::Null(_) => Reason::Null,
            Self::ShortBuffer { .. } => Reason::ShortBuffer,
            Self::Length { .. } => Reason::Length,
            Self::Parameter { .. } | Self::Refused(..) => Reason::Parameter,
            Self::Missing(_) => Reason::Missing,
            Self::NotAPair | Self::Sntrup(Kem(DamagedKey(_))) => Reason::InvalidKey,
            Self::LowOrderPoint => Reason::LowOrderPoint,
            Self::Sntrup(Kem(Generator | StuckGenerator)) => Reason::Generator,
            Self::Sntrup(TooManyKeys { .. } | Kem(OutOfMemory)) => Reason::Memory,
            Self::File(_) => Reason::File,
            Self::Passphrase => Reason::Passphrase,
            Self::Output => Reason::Output,
            Self::Sntrup(_) | Self::Panic(_) => Reason::Internal,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Setting(message) => f.write_str(message),
            Self::Null(item) => write!(f, "the {item} is null"),
            Self::ShortBuffer {
                item,
                needed,
                found,
            } => write!(f, "the {item} needs {needed} bytes, and has {found}"),
            Self::Length {
                item,
                expected,
                found,
            } => write!(f, "expected a {item} of {expected} bytes, found {found}"),
            Self::Parameter { name, expected } => write!(f, "expected {name} to be {expected}"),
            Self::Refused(name, why) => write!(f, "{} is refused: {why}", name.to_string_lossy()),
            Self::Missing(item) => write!(f, "there is no {item}"),
            Self::NotAPair => f.write_str("the private key does not match the public key"),
            Self::LowOrderPoint => f.write_str("the peer's X25519 key gives an all-zero secret"),
            Self::Sntrup(error) => error.fmt(f),
            Self::File(error) => error.fmt(f),
            Self::Passphrase => f.write_str("a cipher was asked for, and no passphrase given"),
            Self::Output => f.write_str("the stream did not take the whole file"),
            Self::Panic(message) => write!(f, "panic: {message}"),
        }
    }
}

impl std::error::Error for Error {}

impl From<sntrup_batch::Error> for Error {
    fn from(error: sntrup_batch::Error) -> Self {
        Self::Sntrup(error)
    }
}

impl From<sntrup_kem::Error> for Error {
    fn from(error: sntrup_kem::Error) -> Self {
        Self::Sntrup(error.into())
    }
}

macro_rules! from_file_errors {
    ($($error:ty),*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                Self::File(error.into())
            }
        }
    )*};
}

from_file_errors!(
    sntrup_kem::KeyFileError,
    pkcs8::Error,
    pkcs8::KeyError,
    pkcs8::der::Error,
    pkcs8::spki::Error
);
