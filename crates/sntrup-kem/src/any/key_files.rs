//! Key files of any set.
//!
//! The readers have the names of those in `pkcs8`'s traits. They are the keys' own methods, so that
//! their errors can say in words what a file holds.

#![expect(clippy::missing_errors_doc, reason = "`KeyFileError` lists them")]

use pkcs8::{Document, EncodePrivateKey, EncodePublicKey, SubjectPublicKeyInfoRef};

use super::decapsulation_key::AnyDecapsulationKey;
use super::encapsulation_key::AnyEncapsulationKey;
use crate::api::boxed::read_in_box;
use crate::files::format::Format;
use crate::files::traits::{self, names::*};
use crate::sets::with_type;

/// Key files. These need the `pkcs8` feature, or for PEM the `pem` feature.
impl AnyEncapsulationKey {
    /// Reads a SubjectPublicKeyInfo in DER, which names its set.
    pub fn from_public_key_der(der: &[u8]) -> Result<Self, KeyFileError> {
        SubjectPublicKeyInfoRef::from_der(der)?.try_into()
    }

    traits::decode_public_key!(pub fn -> KeyFileError, crate::set_value::Set::ALL);
}

impl TryFrom<SubjectPublicKeyInfoRef<'_>> for AnyEncapsulationKey {
    type Error = KeyFileError;

    fn try_from(file: SubjectPublicKeyInfoRef<'_>) -> Result<Self, KeyFileError> {
        let pk = Format::named(file.algorithm)?.public_in(&file)?;
        Ok(Self::from_bytes(pk)?)
    }
}

/// A failed write leaves the old file whole.
impl EncodePublicKey for AnyEncapsulationKey {
    fn to_public_key_der(&self) -> spki::Result<Document> {
        Format(self.set()).write_public(self.as_bytes())
    }

    traits::encode_public_key!();
}

/// Key files. These need the `pkcs8` feature, or for PEM the `pem` feature.
impl AnyDecapsulationKey {
    /// Reads a PKCS #8 key in DER, which names its set.
    pub fn from_pkcs8_der(der: &[u8]) -> Result<Self, KeyFileError> {
        read(&PrivateKeyInfoRef::from_der(der)?)
    }

    traits::decode_private_key!(pub fn -> KeyFileError, crate::set_value::Set::ALL);
    traits::encrypted_files!(read);
}

impl TryFrom<PrivateKeyInfoRef<'_>> for AnyDecapsulationKey {
    type Error = KeyFileError;

    fn try_from(file: PrivateKeyInfoRef<'_>) -> Result<Self, KeyFileError> {
        read(&file)
    }
}

/// As for a [`DecapsulationKey`](crate::DecapsulationKey).
impl EncodePrivateKey for AnyDecapsulationKey {
    fn to_pkcs8_der(&self) -> pkcs8::Result<SecretDocument> {
        self.secret.to_der()
    }

    traits::encode_private_key!();
}

fn read(file: &PrivateKeyInfoRef) -> Result<AnyDecapsulationKey, KeyFileError> {
    let Format(set) = Format::named(file.algorithm)?;
    with_type!(set, P => Ok(read_in_box::<P>(file)?.into()))
}
