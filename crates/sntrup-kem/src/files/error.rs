//! What can go wrong with a key file.

use core::fmt;

use pkcs8::{KeyError, ObjectIdentifier, der, pkcs5, spki};

use super::algorithm::identifier;
use crate::error::Error;

/// Why a key file could not be read or written.
///
/// The traits of `pkcs8` have errors of their own, which this converts to as nearly as they allow:
///
/// | That error says | Cause |
/// |---|---|
/// | unknown/unsupported algorithm OID | Another parameter set or algorithm. The identifier follows. |
/// | message is incomplete, trailing data | The DER is cut short, or goes on |
/// | pre-encapsulation boundary | The text has no PEM block |
/// | post-encapsulation boundary | The PEM block is cut short |
/// | unexpected PEM type label | A public key for a secret one or the reverse, an encrypted key, or two different keys |
/// | key too short, key too long, incorrect length | A part has another set's length |
/// | key invalid | The secret key is damaged |
/// | decryption failed | A wrong passphrase |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyFileError {
    /// The DER or the Base64 is malformed. Or a key could not be encrypted, for lack of randomness.
    Format(pkcs8::Error),
    /// The key inside is damaged or of another set, or there is no memory for it.
    Key(Error),
    /// The key inside is no sntrup key. This is its algorithm.
    OtherAlgorithm(ObjectIdentifier),
    /// The file or the text is longer than 64 KiB.
    TooLong,
    /// The text has no PEM block of the wanted kind.
    #[non_exhaustive]
    NoBlock {
        /// The label of that kind.
        expected: &'static str,
        /// What it has instead, in words, if it has any block.
        found: Option<&'static str>,
    },
    /// A PEM block of the wanted kind does not end.
    CutShort,
    /// The text has two different keys of the wanted kind.
    TwoKeys,
    /// The passphrase does not open the file. Damage to an encrypted file can look the same.
    WrongPassphrase,
    /// The file asks for more than 10 million rounds of PBKDF2, or for scrypt with more than 257 MiB
    /// or with `N·r·p` above 2²³.
    TooCostly,
    /// The operating system refused to read or write the file.
    #[cfg(any(unix, windows))]
    Io(std::io::ErrorKind),
}

impl fmt::Display for KeyFileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Format(error) => error.fmt(f),
            Self::Key(error) => error.fmt(f),
            Self::OtherAlgorithm(oid) => {
                write!(
                    f,
                    "expected an sntrup key, found a key of the algorithm {oid}"
                )
            }
            Self::TooLong => f.write_str("too long for a key file: the limit is 64 KiB"),
            Self::NoBlock { expected, found } => {
                let found = found.unwrap_or("no PEM block");
                write!(f, "expected \"-----BEGIN {expected}-----\", found {found}")
            }
            Self::CutShort => f.write_str("the key's PEM block is cut short"),
            Self::TwoKeys => f.write_str("expected one key, found two different keys"),
            Self::WrongPassphrase => f.write_str("wrong passphrase, or a damaged file"),
            Self::TooCostly => {
                f.write_str("the passphrase would take too much memory or time to try")
            }
            #[cfg(any(unix, windows))]
            Self::Io(kind) => write!(f, "cannot use the key file: {kind}"),
        }
    }
}

impl core::error::Error for KeyFileError {}

impl From<KeyFileError> for pkcs8::Error {
    fn from(error: KeyFileError) -> Self {
        use KeyFileError as Ours;
        match error {
            Ours::Format(error) => error,
            Ours::Key(Error::WrongSet { found, .. }) => {
                Ours::OtherAlgorithm(identifier(found)).into()
            }
            Ours::OtherAlgorithm(oid) => spki::Error::OidUnknown { oid }.into(),
            Ours::Key(Error::OutOfMemory) => der::ErrorKind::Failed.into(),
            Ours::Key(_) => KeyError::Invalid.into(),
            Ours::TooLong => der::ErrorKind::Overlength.into(),
            Ours::WrongPassphrase => pkcs5::Error::DecryptFailed.into(),
            Ours::TooCostly => {
                let oid = pkcs5::pbes2::PBES2_OID;
                pkcs5::Error::AlgorithmParametersInvalid { oid }.into()
            }
            #[cfg(any(unix, windows))]
            Ours::Io(kind) => der::Error::from(std::io::Error::from(kind)).into(),
            #[cfg(feature = "pem")]
            Ours::NoBlock { found: None, .. } => der::pem::Error::PreEncapsulationBoundary.into(),
            #[cfg(feature = "pem")]
            Ours::NoBlock { expected, .. } => {
                der::pem::Error::UnexpectedTypeLabel { expected }.into()
            }
            #[cfg(feature = "pem")]
            Ours::CutShort => der::pem::Error::PostEncapsulationBoundary.into(),
            // No other error of that crate can carry words.
            #[cfg(feature = "pem")]
            Ours::TwoKeys => {
                let expected = "for one key, but the text has two different keys";
                der::pem::Error::UnexpectedTypeLabel { expected }.into()
            }
            #[cfg(not(feature = "pem"))]
            _ => der::ErrorKind::Failed.into(),
        }
    }
}

impl From<KeyFileError> for spki::Error {
    fn from(error: KeyFileError) -> Self {
        pkcs8::Error::from(error).into()
    }
}

impl From<Error> for KeyFileError {
    fn from(error: Error) -> Self {
        Self::Key(error)
    }
}

impl From<pkcs8::Error> for KeyFileError {
    fn from(error: pkcs8::Error) -> Self {
        Self::Format(error)
    }
}

impl From<KeyError> for KeyFileError {
    fn from(error: KeyError) -> Self {
        Self::Format(error.into())
    }
}

impl From<spki::Error> for KeyFileError {
    fn from(error: spki::Error) -> Self {
        Self::Format(error.into())
    }
}

impl From<der::Error> for KeyFileError {
    fn from(error: der::Error) -> Self {
        Self::Format(error.into())
    }
}

#[cfg(any(unix, windows))]
impl From<std::io::Error> for KeyFileError {
    fn from(error: std::io::Error) -> Self {
        Self::Io(error.kind())
    }
}
