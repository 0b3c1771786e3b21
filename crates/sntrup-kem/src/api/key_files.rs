//! Keys through the traits of `pkcs8` and `spki`.
//!
//! Those traits' own methods for PEM, passphrases and paths are strict about text, careless with
//! files, and wipe no stack. So each is written out here.

#[cfg(feature = "pem")]
use alloc::string::String;
#[cfg(any(unix, windows))]
use std::path::Path;

use pkcs8::der::Decode;
use pkcs8::der::asn1::AnyRef;
use pkcs8::spki::{self, AlgorithmIdentifierRef, AssociatedAlgorithmIdentifier};
use pkcs8::{DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey};
use pkcs8::{Document, PrivateKeyInfoRef, SecretDocument, SubjectPublicKeyInfoRef};
#[cfg(feature = "pem")]
use pkcs8::{LineEnding, der::pem::PemLabel};
use sntrup_arith::Backend;
use sntrup_arith::internal::{guarded, on_stack, zeros};
#[cfg(feature = "pem")]
use zeroize::Zeroizing;

use crate::files::error::KeyFileError;
use crate::files::format::Format;
use crate::files::passphrase::unlock;
#[cfg(feature = "pem")]
use crate::files::pem::{Kind, find};
#[cfg(any(unix, windows))]
use crate::files::{passphrase::Lock, paths, paths::Readers};
use crate::keys::{DecapsulationKey, EncapsulationKey, ParameterSet};
use crate::operations::encoding::{Reading, encoded_parts};

/// Bouncy Castle's identifier, which is no standard.
impl<P: ParameterSet> AssociatedAlgorithmIdentifier for EncapsulationKey<P> {
    type Params = AnyRef<'static>;

    const ALGORITHM_IDENTIFIER: AlgorithmIdentifierRef<'static> = Format::of::<P>().algorithm;
}

/// The same as the public key's.
impl<P: ParameterSet> AssociatedAlgorithmIdentifier for DecapsulationKey<P> {
    type Params = AnyRef<'static>;

    const ALGORITHM_IDENTIFIER: AlgorithmIdentifierRef<'static> = Format::of::<P>().algorithm;
}

/// A failed write leaves the old file whole.
impl<P: ParameterSet> EncodePublicKey for EncapsulationKey<P> {
    fn to_public_key_der(&self) -> spki::Result<Document> {
        Format::of::<P>().write_public(self.as_bytes())
    }

    #[cfg(any(unix, windows))]
    fn write_public_key_der_file(&self, path: impl AsRef<Path>) -> spki::Result<()> {
        let der = self.to_public_key_der()?;
        Ok(paths::write(path.as_ref(), der.as_bytes(), Readers::Usual)?)
    }

    #[cfg(all(feature = "pem", any(unix, windows)))]
    fn write_public_key_pem_file(
        &self,
        path: impl AsRef<Path>,
        line_ending: LineEnding,
    ) -> spki::Result<()> {
        let text = self.to_public_key_pem(line_ending)?;
        Ok(paths::write(
            path.as_ref(),
            text.as_bytes(),
            Readers::Usual,
        )?)
    }
}

/// The error converts to `spki`'s. To be that type would bring in that crate's own [`DecodePublicKey`].
impl<P: ParameterSet> TryFrom<SubjectPublicKeyInfoRef<'_>> for EncapsulationKey<P> {
    type Error = KeyFileError;

    fn try_from(file: SubjectPublicKeyInfoRef<'_>) -> Result<Self, KeyFileError> {
        Ok(Self::from_bytes(Format::of::<P>().public_in(&file)?)?)
    }
}

/// A PEM text may have notes and other blocks around the key. A text or a file has at most 64 KiB.
impl<P: ParameterSet> DecodePublicKey for EncapsulationKey<P> {
    fn from_public_key_der(der: &[u8]) -> spki::Result<Self> {
        Ok(SubjectPublicKeyInfoRef::from_der(der)?.try_into()?)
    }

    #[cfg(feature = "pem")]
    fn from_public_key_pem(text: &str) -> spki::Result<Self> {
        Self::from_public_key_der(&find_in::<P>(text.as_bytes(), Kind::Public)?)
    }

    #[cfg(any(unix, windows))]
    fn read_public_key_der_file(path: impl AsRef<Path>) -> spki::Result<Self> {
        Self::from_public_key_der(&paths::read(path.as_ref())?)
    }

    #[cfg(all(feature = "pem", any(unix, windows)))]
    fn read_public_key_pem_file(path: impl AsRef<Path>) -> spki::Result<Self> {
        Self::from_public_key_der(&find_in::<P>(&paths::read(path.as_ref())?, Kind::Public)?)
    }
}

/// Results are in memory that is wiped on drop. On Unix only its owner can read a file. A failed write
/// leaves the old file whole.
///
/// A passphrase goes through 600,000 rounds of PBKDF2 with HMAC-SHA-256, and the cipher is AES-256-CBC.
impl<P: ParameterSet> EncodePrivateKey for DecapsulationKey<P> {
    fn to_pkcs8_der(&self) -> pkcs8::Result<SecretDocument> {
        guarded(|| Format::of::<P>().write_private(encoded_parts(self)))
    }

    #[cfg(feature = "pem")]
    fn to_pkcs8_pem(&self, line_ending: LineEnding) -> pkcs8::Result<Zeroizing<String>> {
        let der = self.to_pkcs8_der()?;
        guarded(|| Ok(der.to_pem(PrivateKeyInfoRef::PEM_LABEL, line_ending)?))
    }

    #[cfg(any(unix, windows))]
    fn to_pkcs8_encrypted_der(
        &self,
        passphrase: impl AsRef<[u8]>,
    ) -> pkcs8::Result<SecretDocument> {
        Ok(Lock::DEFAULT.encrypt(self.to_pkcs8_der()?.as_bytes(), passphrase.as_ref())?)
    }

    #[cfg(any(unix, windows))]
    fn write_pkcs8_der_file(&self, path: impl AsRef<Path>) -> pkcs8::Result<()> {
        let der = self.to_pkcs8_der()?;
        Ok(paths::write(path.as_ref(), der.as_bytes(), Readers::Owner)?)
    }

    #[cfg(all(feature = "pem", any(unix, windows)))]
    fn write_pkcs8_pem_file(
        &self,
        path: impl AsRef<Path>,
        line_ending: LineEnding,
    ) -> pkcs8::Result<()> {
        let text = self.to_pkcs8_pem(line_ending)?;
        Ok(paths::write(
            path.as_ref(),
            text.as_bytes(),
            Readers::Owner,
        )?)
    }
}

/// The error converts to `pkcs8`'s. To be that type would bring in that crate's own [`DecodePrivateKey`].
impl<P: ParameterSet> TryFrom<PrivateKeyInfoRef<'_>> for DecapsulationKey<P> {
    type Error = KeyFileError;

    fn try_from(file: PrivateKeyInfoRef<'_>) -> Result<Self, KeyFileError> {
        read_private(&file)
    }
}

/// A PEM text may have notes and other blocks around the key. A text or a file has at most 64 KiB.
///
/// A key that fails the checks of [`DecapsulationKey::from_bytes`] is [`pkcs8::KeyError::Invalid`].
impl<P: ParameterSet> DecodePrivateKey for DecapsulationKey<P> {
    fn from_pkcs8_der(der: &[u8]) -> pkcs8::Result<Self> {
        read_private(&PrivateKeyInfoRef::from_der(der)?)
    }

    fn from_pkcs8_encrypted_der(der: &[u8], passphrase: impl AsRef<[u8]>) -> pkcs8::Result<Self> {
        Self::from_pkcs8_der(&unlock(der, passphrase.as_ref())?)
    }

    #[cfg(feature = "pem")]
    fn from_pkcs8_pem(text: &str) -> pkcs8::Result<Self> {
        Self::from_pkcs8_der(&find_in::<P>(text.as_bytes(), Kind::Private)?)
    }

    #[cfg(feature = "pem")]
    fn from_pkcs8_encrypted_pem(text: &str, passphrase: impl AsRef<[u8]>) -> pkcs8::Result<Self> {
        Self::from_pkcs8_encrypted_der(&find_in::<P>(text.as_bytes(), Kind::Encrypted)?, passphrase)
    }

    #[cfg(any(unix, windows))]
    fn read_pkcs8_der_file(path: impl AsRef<Path>) -> pkcs8::Result<Self> {
        Self::from_pkcs8_der(&paths::read(path.as_ref())?)
    }

    #[cfg(all(feature = "pem", any(unix, windows)))]
    fn read_pkcs8_pem_file(path: impl AsRef<Path>) -> pkcs8::Result<Self> {
        Self::from_pkcs8_der(&find_in::<P>(&paths::read(path.as_ref())?, Kind::Private)?)
    }
}

fn read_private<P: ParameterSet, E: From<KeyFileError>>(
    file: &PrivateKeyInfoRef,
) -> Result<DecapsulationKey<P>, E> {
    on_stack(|Reading::<P> { bytes, import }| {
        let outcome = Format::of::<P>().private_in(file, bytes.as_mut());
        outcome.map_err(KeyFileError::Format)?;
        let mut key = zeros();
        let outcome = import.secret_key(Backend::detect(), bytes.as_ref(), &mut key);
        outcome.map_err(KeyFileError::Key)?;
        Ok(key)
    })
}

#[cfg(feature = "pem")]
fn find_in<P: ParameterSet>(text: &[u8], kind: Kind) -> Result<crate::files::Bytes, KeyFileError> {
    find(text, kind, &[Format::of::<P>().algorithm.oid])
}
