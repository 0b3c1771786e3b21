//! Keys with their set's type forgotten, and how each set makes them.
//!
//! The keys of any set in `sntrup-kem` would parse a public key for each encapsulation, and box a batch.

use std::any::Any;
use std::ops::Deref;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use sntrup_kem::pkcs8::{self, EncodePrivateKey, LineEnding, SecretDocument};
use sntrup_kem::{
    AnyDecapsulationKey, AnyEncapsulationKey, DecapsulationKey, EncapsulationKey, Error,
    ParameterSet, Set, SharedSecret, SystemRng, boxed,
};
use zeroize::Zeroizing;

use crate::batch::members;

pub type Public = Box<dyn PublicOfAnySet>;
pub type Private = Box<dyn PrivateOfAnySet>;

pub trait PublicOfAnySet: Send + Sync {
    fn encapsulate(&self) -> Result<(Vec<u8>, SharedSecret), Error>;
}

impl<P: ParameterSet> PublicOfAnySet for EncapsulationKey<P> {
    fn encapsulate(&self) -> Result<(Vec<u8>, SharedSecret), Error> {
        let (ciphertext, secret) = self.encapsulate_secret(&mut SystemRng)?;
        Ok((ciphertext.to_vec(), secret))
    }
}

pub trait PrivateOfAnySet: Send + Sync {
    fn set(&self) -> Set;
    fn typed(&self) -> &dyn Any;
    fn equals(&self, other: &dyn PrivateOfAnySet) -> bool;
    fn public(&self) -> (AnyEncapsulationKey, Public);
    fn decapsulate(&self, ciphertext: &[u8]) -> Result<SharedSecret, Error>;
    fn to_bytes(&self) -> Zeroizing<Vec<u8>>;
    fn to_der(&self, password: Option<&[u8]>) -> pkcs8::Result<SecretDocument>;
    fn to_pem(&self, password: Option<&[u8]>) -> pkcs8::Result<Zeroizing<String>>;
}

impl<P: ParameterSet, K: Deref<Target = DecapsulationKey<P>> + Send + Sync> PrivateOfAnySet for K {
    fn set(&self) -> Set {
        P::SET
    }

    fn typed(&self) -> &dyn Any {
        &**self
    }

    fn equals(&self, other: &dyn PrivateOfAnySet) -> bool {
        other.typed().downcast_ref() == Some(&**self)
    }

    fn public(&self) -> (AnyEncapsulationKey, Public) {
        let key = self.encapsulation_key();
        (key.into(), Box::new(key.clone()))
    }

    fn decapsulate(&self, ciphertext: &[u8]) -> Result<SharedSecret, Error> {
        boxed::decapsulate(self, ciphertext)
    }

    fn to_bytes(&self) -> Zeroizing<Vec<u8>> {
        boxed::to_bytes(self)
    }

    fn to_der(&self, password: Option<&[u8]>) -> pkcs8::Result<SecretDocument> {
        match password {
            Some(password) => self.to_pkcs8_encrypted_der(password),
            None => self.to_pkcs8_der(),
        }
    }

    fn to_pem(&self, password: Option<&[u8]>) -> pkcs8::Result<Zeroizing<String>> {
        match password {
            Some(password) => self.to_pkcs8_encrypted_pem(password, LineEnding::LF),
            None => self.to_pkcs8_pem(LineEnding::LF),
        }
    }
}

/// The ways to a key of one set.
pub struct Makers {
    pub set: Set,
    pub generate: fn() -> Result<Private, Error>,
    pub generate_batch: fn(usize) -> Result<Vec<Private>, sntrup_batch::Error>,
    pub from_seed: fn(&[u8; 32]) -> Result<Private, Error>,
    pub from_any: fn(&AnyDecapsulationKey) -> Result<Private, Error>,
    pub parse_private: fn(&[u8]) -> Result<Private, Error>,
    pub parse_public: fn(&[u8]) -> Result<Public, Error>,
}

static MAKERS: [Makers; Set::ALL.len()] = [
    Makers::of::<sntrup_kem::Sntrup653>(),
    Makers::of::<sntrup_kem::Sntrup761>(),
    Makers::of::<sntrup_kem::Sntrup857>(),
    Makers::of::<sntrup_kem::Sntrup953>(),
    Makers::of::<sntrup_kem::Sntrup1013>(),
    Makers::of::<sntrup_kem::Sntrup1277>(),
];

impl Makers {
    const fn of<P: ParameterSet>() -> Self {
        Self {
            set: P::SET,
            generate: || Ok(Box::new(boxed::generate::<P>(&mut SystemRng)?)),
            generate_batch: |count| {
                let keys = members(sntrup_batch::generate::<P>(count, &mut SystemRng)?);
                Ok(Vec::from_iter(
                    keys.into_iter().map(|key| Box::new(key) as _),
                ))
            },
            from_seed: |seed| Ok(Box::new(boxed::from_seed::<P>(seed)?)),
            from_any: |key| Ok(Box::new(boxed::clone::<P>(key.as_typed()?)?)),
            parse_private: |bytes| Ok(Box::new(boxed::from_bytes::<P>(bytes)?)),
            parse_public: |bytes| Ok(Box::new(EncapsulationKey::<P>::from_bytes(bytes)?)),
        }
    }

    pub fn named(name: &str) -> PyResult<&'static Self> {
        let found = MAKERS.iter().find(|makers| makers.set.name() == name);
        let message = "this call needs the class of one set, such as Sntrup761PrivateKey";
        found.ok_or_else(|| PyTypeError::new_err(message))
    }
}
