//! The traits of `pkcs8` and `spki`, for any type of key.
//!
//! Their own methods for PEM, passphrases and paths are strict about text, careless with files, and
//! wipe no stack. So each is written out here. Only a macro can do that once for several types.

/// The items of `EncodePublicKey`, but for `to_public_key_der`.
macro_rules! encode_public_key {
    () => {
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
    };
}

/// The items of `EncodePrivateKey`, but for `to_pkcs8_der`.
macro_rules! encode_private_key {
    () => {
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
            Lock::DEFAULT.encrypt(self.to_pkcs8_der()?.as_bytes(), passphrase.as_ref())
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
    };
}

/// The readers of `DecodePublicKey`, but for `from_public_key_der`, for keys of these sets.
macro_rules! decode_public_key {
    ($visibility:vis fn -> $Error:ty, $sets:expr) => {
        /// Reads the one public key in a PEM text, which may have notes and other blocks around it.
        #[cfg(feature = "pem")]
        $visibility fn from_public_key_pem(text: &str) -> Result<Self, $Error> {
            Self::from_public_key_der(&find(text.as_bytes(), Kind::Public, &$sets)?)
        }

        /// Reads a file of at most 64 KiB, in DER.
        #[cfg(any(unix, windows))]
        $visibility fn read_public_key_der_file(path: impl AsRef<Path>) -> Result<Self, $Error> {
            Self::from_public_key_der(&paths::read(path.as_ref())?)
        }

        /// Reads a file of at most 64 KiB, in PEM.
        #[cfg(all(feature = "pem", any(unix, windows)))]
        $visibility fn read_public_key_pem_file(path: impl AsRef<Path>) -> Result<Self, $Error> {
            Self::from_public_key_der(&find(&paths::read(path.as_ref())?, Kind::Public, &$sets)?)
        }
    };
}

/// The readers of `DecodePrivateKey`, but for `from_pkcs8_der`, for keys of these sets.
macro_rules! decode_private_key {
    ($visibility:vis fn -> $Error:ty, $sets:expr) => {
        /// Opens an EncryptedPrivateKeyInfo in DER.
        $visibility fn from_pkcs8_encrypted_der(
            der: &[u8],
            passphrase: impl AsRef<[u8]>,
        ) -> Result<Self, $Error> {
            Self::from_pkcs8_der(&unlock(der, passphrase.as_ref())?)
        }

        /// Reads the one secret key in a PEM text, which may have notes and other blocks around it.
        #[cfg(feature = "pem")]
        $visibility fn from_pkcs8_pem(text: &str) -> Result<Self, $Error> {
            Self::from_pkcs8_der(&find(text.as_bytes(), Kind::Private, &$sets)?)
        }

        /// Opens the one encrypted key in a PEM text, which may have notes and other blocks around it.
        #[cfg(feature = "pem")]
        $visibility fn from_pkcs8_encrypted_pem(
            text: &str,
            passphrase: impl AsRef<[u8]>,
        ) -> Result<Self, $Error> {
            Self::from_pkcs8_encrypted_der(&find(text.as_bytes(), Kind::Encrypted, &$sets)?, passphrase)
        }

        /// Reads a file of at most 64 KiB, in DER.
        #[cfg(any(unix, windows))]
        $visibility fn read_pkcs8_der_file(path: impl AsRef<Path>) -> Result<Self, $Error> {
            Self::from_pkcs8_der(&paths::read(path.as_ref())?)
        }

        /// Reads a file of at most 64 KiB, in PEM.
        #[cfg(all(feature = "pem", any(unix, windows)))]
        $visibility fn read_pkcs8_pem_file(path: impl AsRef<Path>) -> Result<Self, $Error> {
            Self::from_pkcs8_der(&find(&paths::read(path.as_ref())?, Kind::Private, &$sets)?)
        }
    };
}

/// The two calls for a file under a passphrase, which the traits lack. `$read` parses the DER inside.
macro_rules! encrypted_files {
    ($read:expr) => {
        /// Saves the key in PEM under a passphrase. On Unix only the file's owner can read it. A failed
        /// write leaves any old file whole.
        ///
        /// The passphrase goes through 600,000 rounds of PBKDF2 with HMAC-SHA-256, and the cipher is
        /// AES-256-CBC.
        ///
        /// # Errors
        ///
        /// [`KeyFileError::Io`], or [`KeyFileError::Format`] if the system gives no randomness.
        #[cfg(all(feature = "pem", any(unix, windows)))]
        pub fn write_pkcs8_encrypted_pem_file(
            &self,
            path: impl AsRef<Path>,
            passphrase: impl AsRef<[u8]>,
        ) -> Result<(), KeyFileError> {
            let text = self.to_pkcs8_encrypted_pem(passphrase, LineEnding::LF)?;
            paths::write(path.as_ref(), text.as_bytes(), Readers::Owner)
        }

        /// Opens a PEM file of at most 64 KiB with its passphrase.
        ///
        /// # Errors
        ///
        /// [`KeyFileError::WrongPassphrase`], or another that says what is wrong with the file.
        #[cfg(all(feature = "pem", any(unix, windows)))]
        pub fn read_pkcs8_encrypted_pem_file(
            path: impl AsRef<Path>,
            passphrase: impl AsRef<[u8]>,
        ) -> Result<Self, KeyFileError> {
            $read(&PrivateKeyInfoRef::from_der(&unlock_file(
                path.as_ref(),
                passphrase.as_ref(),
            )?)?)
        }
    };
}

pub(crate) use {
    decode_private_key, decode_public_key, encode_private_key, encode_public_key, encrypted_files,
};

/// What the macros name.
pub(crate) mod names {
    #[cfg(feature = "pem")]
    pub(crate) use alloc::string::String;
    #[cfg(any(unix, windows))]
    pub(crate) use std::path::Path;

    pub(crate) use pkcs8::der::Decode;
    #[cfg(feature = "pem")]
    pub(crate) use pkcs8::{LineEnding, der::pem::PemLabel};
    pub(crate) use pkcs8::{PrivateKeyInfoRef, SecretDocument, spki};
    pub(crate) use sntrup_arith::internal::guarded;
    #[cfg(feature = "pem")]
    pub(crate) use zeroize::Zeroizing;

    pub(crate) use crate::files::error::KeyFileError;
    pub(crate) use crate::files::passphrase::unlock;
    #[cfg(all(feature = "pem", any(unix, windows)))]
    pub(crate) use crate::files::passphrase::unlock_file;
    #[cfg(feature = "pem")]
    pub(crate) use crate::files::pem::{Kind, find};
    #[cfg(any(unix, windows))]
    pub(crate) use crate::files::{passphrase::Lock, paths, paths::Readers};
}
