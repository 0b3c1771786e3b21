//! Encrypting a private key's file. OpenSSL decrypts one by itself, but has each provider encrypt.

use pkcs8::SecretDocument;
use pkcs8::pkcs5::pbes2::EncryptionScheme;
use sntrup_kem::internal;

use crate::Secret;
use crate::error::Error;

/// Makes a cipher's parameters from its IV.
type Scheme = fn([u8; 16]) -> EncryptionScheme;

/// Each with both of OpenSSL's names.
const CIPHERS: [([&str; 2], Scheme); 3] = [
    (["aes-128-cbc", "aes128"], |iv| {
        EncryptionScheme::Aes128Cbc { iv }
    }),
    (["aes-192-cbc", "aes192"], |iv| {
        EncryptionScheme::Aes192Cbc { iv }
    }),
    (["aes-256-cbc", "aes256"], |iv| {
        EncryptionScheme::Aes256Cbc { iv }
    }),
];

/// A cipher that this module has.
#[derive(Clone, Copy)]
pub struct Cipher(Scheme);

impl Cipher {
    pub fn named(name: &str) -> Result<Self, Error> {
        let is_named =
            |names: &[&str; 2]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        match CIPHERS.iter().find(|(names, _)| is_named(names)) {
            Some(&(_, scheme)) => Ok(Self(scheme)),
            None => Err(Error::Parameter {
                name: "cipher".into(),
                expected: format!("aes-128-cbc, aes-192-cbc or aes-256-cbc, and not {name}"),
            }),
        }
    }
}

/// All that encrypting takes.
pub struct Lock {
    pub cipher: Cipher,
    pub passphrase: Secret,
}

impl Lock {
    /// The EncryptedPrivateKeyInfo of a PrivateKeyInfo.
    pub fn encrypt(&self, der: &SecretDocument) -> Result<SecretDocument, Error> {
        let lock = internal::Lock {
            cipher: self.cipher.0,
            ..internal::Lock::DEFAULT
        };
        // A key that was just encoded can fail only for lack of a salt.
        let file = lock.encrypt(der.as_bytes(), &self.passphrase);
        Ok(file.map_err(|_| sntrup_kem::Error::Generator)?)
    }
}
