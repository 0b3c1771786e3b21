//! Secret keys under a passphrase, by PBES2 of PKCS #5.

use pkcs8::der::{AnyRef, Decode};
use pkcs8::pkcs5::pbes2::Kdf;
use pkcs8::{EncryptedPrivateKeyInfoRef, pkcs5};
use sntrup_arith::internal::guarded;

use super::error::KeyFileError;
use super::{Bytes, MAX_LEN};

/// How to encrypt a key.
///
/// The passphrase goes through PBKDF2 with HMAC-SHA-256. scrypt would choose addresses by it, and
/// leave what it derives from it on the heap.
#[cfg(any(unix, windows))]
#[derive(Clone, Copy, Debug)]
pub struct Lock {
    /// Makes the cipher's parameters from its IV.
    pub cipher: fn([u8; 16]) -> pkcs5::pbes2::EncryptionScheme,
    /// Of PBKDF2.
    pub rounds: u32,
}

#[cfg(any(unix, windows))]
impl Lock {
    /// AES-256, and the rounds that OWASP's "Password Storage Cheat Sheet" advises.
    pub const DEFAULT: Self = Self {
        cipher: |iv| pkcs5::pbes2::EncryptionScheme::Aes256Cbc { iv },
        rounds: 600_000,
    };

    /// The EncryptedPrivateKeyInfo of a PrivateKeyInfo.
    ///
    /// # Errors
    ///
    /// If the operating system gives no randomness.
    #[inline]
    pub fn encrypt(self, der: &[u8], passphrase: &[u8]) -> pkcs8::Result<pkcs8::SecretDocument> {
        use pkcs5::pbes2::{Parameters, Pbkdf2Params};
        use pkcs8::der::{Encode, asn1::OctetStringRef};

        // The longest padding is a block.
        let mut buffer = Bytes::new(alloc::vec![0; der.len() + 16]);
        let mut refusal = pkcs5::Error::EncryptFailed;
        let file = guarded_deeply(|| {
            let mut random = [[0; 16]; 2];
            let drawn = crate::entropy::fill(random.as_flattened_mut());
            drawn.map_err(|_| refusal = pkcs5::Error::Rng).ok()?;
            let [salt, iv] = random;
            let parameters = Parameters {
                kdf: Pbkdf2Params::hmac_sha256(self.rounds, &salt).ok()?.into(),
                encryption: (self.cipher)(iv),
            };
            buffer[..der.len()].copy_from_slice(der);
            let encrypted = parameters.encrypt_in_place(passphrase, &mut buffer, der.len());
            let file = EncryptedPrivateKeyInfoRef {
                encrypted_data: OctetStringRef::new(encrypted.ok()?).ok()?,
                encryption_algorithm: parameters.into(),
            };
            file.to_der().ok()
        });
        Ok(file.ok_or(refusal)?.try_into()?)
    }
}

/// The PrivateKeyInfo inside an EncryptedPrivateKeyInfo.
pub(crate) fn unlock(der: &[u8], passphrase: &[u8]) -> Result<Bytes, KeyFileError> {
    if der.len() > MAX_LEN {
        return Err(KeyFileError::TooLong);
    }
    let file = EncryptedPrivateKeyInfoRef::from_der(der)?;
    let scheme = &file.encryption_algorithm;
    if scheme
        .pbes2()
        .is_some_and(|scheme| !is_affordable(&scheme.kdf))
    {
        return Err(KeyFileError::TooCostly);
    }
    let mut bytes = Bytes::new(file.encrypted_data.as_bytes().to_vec());
    let mut refusal = KeyFileError::WrongPassphrase;
    let len = guarded_deeply(|| match scheme.decrypt_in_place(passphrase, &mut bytes) {
        // One wrong passphrase in 256 gives good padding.
        Ok(der) if AnyRef::from_der(der).is_ok() => der.len(),
        Ok(_) | Err(pkcs5::Error::DecryptFailed) => 0,
        Err(unsupported) => {
            refusal = KeyFileError::Format(unsupported.into());
            0
        }
    });
    if len == 0 {
        return Err(refusal);
    }
    bytes.truncate(len);
    Ok(bytes)
}

/// The same, from a PEM file.
#[cfg(all(feature = "pem", any(unix, windows)))]
pub(crate) fn unlock_file(
    path: &std::path::Path,
    passphrase: &[u8],
) -> Result<Bytes, KeyFileError> {
    use super::{paths, pem};
    unlock(
        &pem::find(&paths::read(path)?, pem::Kind::Encrypted, &[])?,
        passphrase,
    )
}

/// The limits of [`KeyFileError::TooCostly`]. Each is some seconds of work.
fn is_affordable(kdf: &Kdf) -> bool {
    match kdf {
        Kdf::Pbkdf2(pbkdf2) => pbkdf2.iteration_count <= 10_000_000,
        Kdf::Scrypt(scrypt) => {
            let n = u128::from(scrypt.cost_parameter);
            let [r, p] = [scrypt.block_size, scrypt.parallelization].map(u128::from);
            // `pkcs5` would panic on a cost of zero.
            (1..=1 << 23).contains(&(n * r * p)) && 128 * r * (n + p) <= 257 << 20
        }
        _ => false,
    }
}

/// [`guarded`], for ciphers whose frames go deeper than its sweep. AES on AVX-512 comes within 1 KiB of this one.
///
/// A `SecretDocument` and most errors have unused bytes, so none is made in `body` once a cipher has run.
fn guarded_deeply<T>(body: impl FnOnce() -> T) -> T {
    let outcome = guarded(body);
    zeroize::zeroize_stack::<{ 12 << 10 }>();
    outcome
}
