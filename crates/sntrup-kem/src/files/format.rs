//! Bouncy Castle's key files, in DER. No standard has any for sntrup.
//!
//! | File | Its key field holds |
//! |---|---|
//! | SubjectPublicKeyInfo | An OCTET STRING of `pk` |
//! | PKCS #8 | A SEQUENCE of five OCTET STRINGs, which are the parts of the standard encoding |

use core::cmp::Ordering;

use pkcs8::der::asn1::{AnyRef, BitStringRef, OctetStringRef};
use pkcs8::der::{self, Decode, Encode, Reader, Tag, Tagged};
use pkcs8::spki::{self, AlgorithmIdentifierRef, SubjectPublicKeyInfoRef};
use pkcs8::{Document, KeyError, PrivateKeyInfoRef, SecretDocument};

use super::algorithm::{identifier, set_named};
use super::error::KeyFileError;
use crate::error::Error;
use crate::hash::Hash;
use crate::set_value::Set;

/// The files of one set. The methods that touch a secret leave wiping the stack to their caller.
#[derive(Clone, Copy, Debug)]
pub struct Format(pub Set);

impl Format {
    /// That of the set which `algorithm` names.
    pub(crate) fn named(algorithm: AlgorithmIdentifierRef) -> Result<Self, KeyFileError> {
        let set = set_named(algorithm.oid).ok_or(KeyFileError::OtherAlgorithm(algorithm.oid))?;
        match algorithm.parameters {
            Some(parameters) => Err(parameters.tag().unexpected_error(None).to_error().into()),
            None => Ok(Self(set)),
        }
    }

    /// Names the set. It takes no parameters.
    pub const fn algorithm(self) -> AlgorithmIdentifierRef<'static> {
        AlgorithmIdentifierRef {
            oid: identifier(self.0),
            parameters: None,
        }
    }

    /// The file for an encoded public key.
    ///
    /// # Errors
    ///
    /// Only if `pk` is too long for DER.
    pub fn write_public(&self, pk: &[u8]) -> spki::Result<Document> {
        let field = OctetStringRef::new(pk)?.to_der()?;
        Document::try_from(SubjectPublicKeyInfoRef {
            algorithm: self.algorithm(),
            subject_public_key: BitStringRef::from_bytes(&field)?,
        })
    }

    /// The file for a secret key with these parts.
    ///
    /// # Errors
    ///
    /// Only if they are too long for DER.
    pub fn write_private(&self, parts: [&[u8]; 5]) -> pkcs8::Result<SecretDocument> {
        let [f, v, pk, rho, pk_hash] = parts.map(OctetStringRef::new);
        let field = SecretDocument::encode_msg(&[f?, v?, pk?, rho?, pk_hash?])?;
        PrivateKeyInfoRef::new(self.algorithm(), OctetStringRef::new(field.as_bytes())?).try_into()
    }

    /// The encoded public key in a file.
    ///
    /// # Errors
    ///
    /// If `der` is anything but one public key of this set.
    pub fn read_public<'a>(&self, der: &'a [u8]) -> Result<&'a [u8], KeyFileError> {
        self.public_in(&SubjectPublicKeyInfoRef::from_der(der)?)
    }

    pub(crate) fn public_in<'a>(
        &self,
        file: &SubjectPublicKeyInfoRef<'a>,
    ) -> Result<&'a [u8], KeyFileError> {
        self.check(file.algorithm)?;
        Ok(self.public_field(file.subject_public_key)?)
    }

    /// Copies the encoded secret key in a file to `sk`, which has its length.
    ///
    /// # Errors
    ///
    /// If `der` is anything but one secret key of this set. The key's own checks are the caller's.
    pub fn read_private(&self, der: &[u8], sk: &mut [u8]) -> Result<(), KeyFileError> {
        self.private_in(&PrivateKeyInfoRef::from_der(der)?, sk)
    }

    pub(crate) fn private_in(
        &self,
        file: &PrivateKeyInfoRef,
        mut sk: &mut [u8],
    ) -> Result<(), KeyFileError> {
        self.check(file.algorithm)?;
        let parts = AnyRef::from_der(file.private_key.as_bytes())?.sequence(|sequence| {
            let mut next = || sequence.decode::<&OctetStringRef>();
            der::Result::Ok([next()?, next()?, next()?, next()?, next()?])
        })?;

        // The second version of PKCS #8 repeats the public key.
        if let Some(field) = file.public_key
            && self.public_field(field)? != parts[2].as_bytes()
        {
            return Err(KeyError::Invalid.into());
        }

        let (packed, pk) = (self.0.packed_len(), self.0.encapsulation_key_len());
        for (part, len) in parts
            .iter()
            .zip([packed, packed, pk, packed, size_of::<Hash>()])
        {
            let (place, rest) = sk.split_at_mut(len);
            match part.as_bytes().len().cmp(&len) {
                Ordering::Less => return Err(KeyError::TooShort.into()),
                Ordering::Equal => place.copy_from_slice(part.as_bytes()),
                Ordering::Greater => return Err(KeyError::TooLong.into()),
            }
            sk = rest;
        }
        Ok(())
    }

    fn check(self, algorithm: AlgorithmIdentifierRef) -> Result<(), KeyFileError> {
        Ok(Error::check_set(self.0, Self::named(algorithm)?.0)?)
    }

    fn public_field<'a>(&self, field: BitStringRef<'a>) -> spki::Result<&'a [u8]> {
        let field = field.as_bytes().ok_or(spki::Error::KeyMalformed)?;
        let pk = <&OctetStringRef>::from_der(field)?.as_bytes();
        if pk.len() != self.0.encapsulation_key_len() {
            return Err(Tag::OctetString.length_error().to_error().into());
        }
        Ok(pk)
    }
}
