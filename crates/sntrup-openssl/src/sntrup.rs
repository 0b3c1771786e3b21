//! The KEM and its pool behind traits, since OpenSSL picks the parameter set at run time.
//!
//! Keys and workspaces are on the heap. OpenSSL runs an asynchronous handshake on 32 KiB of stack,
//! with no guard page.

use sntrup_batch::Pool;
use sntrup_kem::lend::{Heap, Place};
use sntrup_kem::{DecapsulationKey, ParameterSet, SystemRng, boxed};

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
        Ok(boxed::from_bytes::<P>(private_key)?)
    }

    fn encapsulate(
        &self,
        public_key: &[u8],
        ciphertext: &mut Vec<u8>,
        secret: &mut Secret,
    ) -> Result<(), Error> {
        Heap::<P>::encapsulate(public_key, &mut SystemRng, |sealed, shared, _| {
            ciphertext.extend_from_slice(sealed);
            secret.extend_from_slice(shared.as_bytes());
            Ok(())
        })
    }
}

impl<P: ParameterSet> PrivateKey for DecapsulationKey<P> {
    fn public_key(&self) -> &[u8] {
        self.encapsulation_key().as_bytes()
    }

    fn parts(&self) -> [&[u8]; 5] {
        self.as_parts()
    }

    fn decapsulate(&self, ciphertext: &[u8], secret: &mut Secret) -> Result<(), Error> {
        Heap::decapsulate(self, ciphertext, |shared| {
            secret.extend_from_slice(shared.as_bytes());
            Ok(())
        })
    }
}
