//! A shared object with libsntrup761's interface, or its like for another set, as a contender.

#![expect(unsafe_code, reason = "calls into a C library loaded at run time")]

use std::env;
use std::error::Error;
use std::ffi::{OsStr, c_uint};

use sntrup_kem::kem::Key;
use sntrup_kem::{Ciphertext, DecapsulationKey, EncapsulationKey, ParameterSet};
use zeroize::zeroize_bytes;

use crate::implementation::{BATCH, Generator, Implementation, SharedKey};

type PublicKey<P> = Key<EncapsulationKey<P>>;

/// Wiped on drop, as ours is.
#[derive(Default)]
#[repr(transparent)]
pub struct SecretKey<P: ParameterSet>(Key<DecapsulationKey<P>>);

impl<P: ParameterSet> Drop for SecretKey<P> {
    fn drop(&mut self) {
        zeroize_bytes(&mut self.0);
    }
}

/// Loaded shared objects. They are never unloaded.
pub struct Libraries(&'static [libloading::Library]);

impl Libraries {
    /// Loads each file of a list in the form of `PATH`.
    pub fn load(paths: &OsStr) -> Result<Self, String> {
        let explain = |error: libloading::Error| match error.source() {
            Some(cause) => cause.to_string(),
            None => error.to_string(),
        };
        let libraries = env::split_paths(paths)
            .filter(|path| !path.as_os_str().is_empty())
            // SAFETY: whoever names a file vouches for it.
            .map(|path| unsafe { libloading::Library::new(path) }.map_err(explain))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(Self(libraries.leak()))
    }

    /// The first library that has this set.
    pub fn find<P: ParameterSet>(&self) -> Option<Library<P>> {
        let name = |function| format!("crypto_kem_{}_avx_{function}", P::NAME);
        // SAFETY: functions with these names touch only the buffers in these signatures.
        self.0.iter().find_map(|library| unsafe {
            Some(Library {
                keypair: *library.get(name("keypair")).ok()?,
                keypair_batch: library.get(name("keypair_batch")).ok().map(|batch| *batch),
                enc: *library.get(name("enc")).ok()?,
                dec: *library.get(name("dec")).ok()?,
            })
        })
    }
}

/// One set's entry points, with references for their pointers. The return codes go unread, because
/// the race first checks what the calls write.
#[derive(Clone, Copy)]
pub struct Library<P: ParameterSet> {
    keypair: extern "C" fn(&mut PublicKey<P>, &mut SecretKey<P>),
    keypair_batch: Option<unsafe extern "C" fn(*mut PublicKey<P>, *mut SecretKey<P>, c_uint)>,
    enc: extern "C" fn(&mut Ciphertext<P>, &mut SharedKey, &PublicKey<P>),
    dec: extern "C" fn(&mut SharedKey, &Ciphertext<P>, &SecretKey<P>),
}

impl<P: ParameterSet> Implementation for Library<P> {
    const NAME: &str = "the C library";
    const BATCH: usize = BATCH;

    type KeyPair = (PublicKey<P>, SecretKey<P>);
    type PublicKey = PublicKey<P>;
    type SecretKey = SecretKey<P>;

    fn generate(self, _: &mut Generator) -> Self::KeyPair {
        let mut pair = Self::KeyPair::default();
        (self.keypair)(&mut pair.0, &mut pair.1);
        pair
    }

    fn generate_batch(self, rng: &mut Generator) -> Vec<Self::KeyPair> {
        let Some(keypair_batch) = self.keypair_batch else {
            return (0..BATCH).map(|_| self.generate(rng)).collect();
        };
        let mut public: [PublicKey<P>; BATCH] = Default::default();
        let mut secret: [SecretKey<P>; BATCH] = Default::default();
        // SAFETY: each array holds `BATCH` keys, one after another.
        unsafe { keypair_batch(public.as_mut_ptr(), secret.as_mut_ptr(), BATCH as c_uint) };
        public.into_iter().zip(secret).collect()
    }

    fn secret_key(pair: &Self::KeyPair) -> &SecretKey<P> {
        &pair.1
    }

    fn export_public(pair: &Self::KeyPair) -> Vec<u8> {
        pair.0.to_vec()
    }

    fn export_secret(pair: &Self::KeyPair) -> Vec<u8> {
        pair.1.0.to_vec()
    }

    fn parse_public(self, bytes: &[u8]) -> PublicKey<P> {
        bytes.try_into().unwrap()
    }

    fn parse_secret(self, bytes: &[u8]) -> SecretKey<P> {
        SecretKey(bytes.try_into().unwrap())
    }

    fn encapsulate(self, key: &PublicKey<P>, _: &mut Generator) -> (Vec<u8>, SharedKey) {
        let (mut ciphertext, mut secret) = Default::default();
        (self.enc)(&mut ciphertext, &mut secret, key);
        (ciphertext.to_vec(), secret)
    }

    fn decapsulate(self, key: &SecretKey<P>, ciphertext: &[u8]) -> SharedKey {
        let mut secret = [0; _];
        (self.dec)(&mut secret, ciphertext.try_into().unwrap(), key);
        secret
    }
}
