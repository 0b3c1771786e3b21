//! A shared object with libsntrup761's interface, as a contender.

#![expect(unsafe_code, reason = "calls into a C library loaded at run time")]

use std::error::Error;
use std::ffi::{OsString, c_uint};

use sntrup_kem::{ParameterSet, Sntrup761};
use zeroize::optimization_barrier;

use crate::implementation::{BATCH, Generator, Implementation, SharedKey};

type PublicKey = [u8; Sntrup761::ENCAPSULATION_KEY_LEN];
type Ciphertext = [u8; Sntrup761::CIPHERTEXT_LEN];

/// Wiped on drop, as ours is.
#[repr(transparent)]
pub struct SecretKey([u8; Sntrup761::DECAPSULATION_KEY_LEN]);

impl SecretKey {
    const EMPTY: Self = Self([0; _]);
}

impl Drop for SecretKey {
    fn drop(&mut self) {
        self.0.fill(0);
        optimization_barrier(&self.0);
    }
}

/// The library's entry points, with references for their pointers. The return codes go unread,
/// because the race first checks what the calls write.
#[derive(Clone, Copy)]
pub struct Library {
    keypair: extern "C" fn(&mut PublicKey, &mut SecretKey),
    keypair_batch: unsafe extern "C" fn(*mut PublicKey, *mut SecretKey, c_uint),
    enc: extern "C" fn(&mut Ciphertext, &mut SharedKey, &PublicKey),
    dec: extern "C" fn(&mut SharedKey, &Ciphertext, &SecretKey),
}

impl Library {
    pub fn load(path: OsString) -> Result<Self, String> {
        let explain = |error: libloading::Error| match error.source() {
            Some(cause) => cause.to_string(),
            None => error.to_string(),
        };
        // SAFETY: whoever names the file vouches that it has libsntrup761's interface, whose
        // functions touch only the buffers in these signatures. It is never unloaded.
        unsafe {
            let library = Box::leak(Box::new(libloading::Library::new(&path).map_err(explain)?));
            Ok(Self {
                keypair: *library
                    .get("crypto_kem_sntrup761_avx_keypair")
                    .map_err(explain)?,
                keypair_batch: *library
                    .get("crypto_kem_sntrup761_avx_keypair_batch")
                    .map_err(explain)?,
                enc: *library
                    .get("crypto_kem_sntrup761_avx_enc")
                    .map_err(explain)?,
                dec: *library
                    .get("crypto_kem_sntrup761_avx_dec")
                    .map_err(explain)?,
            })
        }
    }
}

impl Implementation for Library {
    const NAME: &str = "libsntrup761";
    const BATCH: usize = BATCH;

    type KeyPair = (PublicKey, SecretKey);
    type PublicKey = PublicKey;
    type SecretKey = SecretKey;

    fn generate(self, _: &mut Generator) -> Self::KeyPair {
        let mut pair = ([0; _], SecretKey::EMPTY);
        (self.keypair)(&mut pair.0, &mut pair.1);
        pair
    }

    fn generate_batch(self, _: &mut Generator) -> Vec<Self::KeyPair> {
        let mut public = [[0; _]; BATCH];
        let mut secret = [SecretKey::EMPTY; BATCH];
        // SAFETY: each array holds `BATCH` keys, one after another.
        unsafe { (self.keypair_batch)(public.as_mut_ptr(), secret.as_mut_ptr(), BATCH as c_uint) };
        public.into_iter().zip(secret).collect()
    }

    fn secret_key(pair: &Self::KeyPair) -> &SecretKey {
        &pair.1
    }

    fn export_public(pair: &Self::KeyPair) -> Vec<u8> {
        pair.0.to_vec()
    }

    fn export_secret(pair: &Self::KeyPair) -> Vec<u8> {
        pair.1.0.to_vec()
    }

    fn parse_public(self, bytes: &[u8]) -> PublicKey {
        bytes.try_into().unwrap()
    }

    fn parse_secret(self, bytes: &[u8]) -> SecretKey {
        SecretKey(bytes.try_into().unwrap())
    }

    fn encapsulate(self, key: &PublicKey, _: &mut Generator) -> (Vec<u8>, SharedKey) {
        let (mut ciphertext, mut secret) = ([0; _], [0; _]);
        (self.enc)(&mut ciphertext, &mut secret, key);
        (ciphertext.to_vec(), secret)
    }

    fn decapsulate(self, key: &SecretKey, ciphertext: &[u8]) -> SharedKey {
        let mut secret = [0; _];
        (self.dec)(&mut secret, ciphertext.try_into().unwrap(), key);
        secret
    }
}
