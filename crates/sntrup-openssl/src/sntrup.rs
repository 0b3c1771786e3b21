//! The KEM and its pool behind traits, since OpenSSL picks the parameter set at run time.
//!
//! Keys and workspaces are on the heap. OpenSSL runs an asynchronous handshake on 32 KiB of stack,
//! with no guard page.

use sntrup_batch::Pool;
use sntrup_batch::internal::{on_heap, zeroed_box};
use sntrup_kem::internal::{Decapsulation, EncapsulationFromBytes, Import, encoded_parts};
use sntrup_kem::{Backend, DecapsulationKey, ParameterSet, SystemRng};

use crate::Secret;
use crate::error::Error;

/// One parameter set. Its outputs are appended, so that a hybrid's follow their X25519 parts.
pub trait Kem: Send + Sync {
    fn generate(&self) -> Result<Box<dyn PrivateKey>, Error>;

    fn import(&self, private_key: &[u8]) -> Result<Box<dyn PrivateKey>, Error>;

    fn encapsulate(
        &self,
        public_key: &[u8],
        ciphertext: &mut Vec<u8>,
        secret: &mut Secret,
    ) -> Result<(), Error>;
}

/// Never moved out of its box, so that wiping it leaves no copy.
pub trait PrivateKey: Send + Sync {
    fn public_key(&self) -> &[u8];

    fn parts(&self) -> [&[u8]; 5];

    fn decapsulate(&self, ciphertext: &[u8], secret: &mut Secret) -> Result<(), Error>;
}

impl<P: ParameterSet> Kem for Pool<P> {
    fn generate(&self) -> Result<Box<dyn PrivateKey>, Error> {
        Ok(self.take_boxed()?)
    }

    fn import(&self, private_key: &[u8]) -> Result<Box<dyn PrivateKey>, Error> {
        let mut key = zeroed_box::<DecapsulationKey<P>>()?;
        on_heap(|work: &mut Import<P>| work.secret_key(Backend::detect(), private_key, &mut key))??;
        Ok(key)
    }

    fn encapsulate(
        &self,
        public_key: &[u8],
        ciphertext: &mut Vec<u8>,
        secret: &mut Secret,
    ) -> Result<(), Error> {
        on_heap(|work: &mut EncapsulationFromBytes<P>| {
            let (sealed, shared) = work.run(Backend::detect(), public_key, &mut SystemRng)?;
            ciphertext.extend_from_slice(sealed);
            secret.extend_from_slice(shared.as_bytes());
            Ok(())
        })?
    }
}

impl<P: ParameterSet> PrivateKey for DecapsulationKey<P> {
    fn public_key(&self) -> &[u8] {
        self.encapsulation_key().as_bytes()
    }

    fn parts(&self) -> [&[u8]; 5] {
        encoded_parts(self)
    }

    fn decapsulate(&self, ciphertext: &[u8], secret: &mut Secret) -> Result<(), Error> {
        on_heap(|work: &mut Decapsulation<P>| {
            let shared = work.run(Backend::detect(), self, ciphertext)?;
            secret.extend_from_slice(shared.as_bytes());
            Ok(())
        })?
    }
}
