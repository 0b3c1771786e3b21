//! Encrypting a private key's file. OpenSSL decrypts one by itself, but has each provider encrypt.

use pkcs8::pkcs5::pbes2::{EncryptionScheme, Parameters, Pbkdf2Params};
use pkcs8::{PrivateKeyInfoRef, SecretDocument};
use sntrup_kem::SystemRng;
use sntrup_kem::rand_core::TryRng;

use crate::Secret;
use crate::error::Error;

/// Of PBKDF2 with HMAC-SHA-256, as OWASP's "Password Storage Cheat Sheet" advises.
const ITERATIONS: u32 = 600_000;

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
    /// The EncryptedPrivateKeyInfo of a PrivateKeyInfo. It runs inside a guard.
    pub fn encrypt(&self, der: &SecretDocument) -> Result<SecretDocument, Error> {
        let file = self.encrypt_unswept(der);
        // AES's frames go deeper than the guard's sweep.
        zeroize::zeroize_stack::<{ 12 << 10 }>();
        file
    }

    #[inline(never)]
    fn encrypt_unswept(&self, der: &SecretDocument) -> Result<SecretDocument, Error> {
        let mut random = [[0; 16]; 2];
        let drawn = SystemRng.try_fill_bytes(random.as_flattened_mut());
        drawn.map_err(|_| sntrup_kem::Error::Generator)?;
        let [salt, iv] = random;

        let kdf = Pbkdf2Params::hmac_sha256(ITERATIONS, &salt).map_err(pkcs8::Error::from)?;
        let parameters = Parameters {
            kdf: kdf.into(),
            encryption: self.cipher.0(iv),
        };
        let file: PrivateKeyInfoRef = der.decode_msg()?;
        Ok(file.encrypt_with_params(parameters, &self.passphrase)?)
    }
}
