//! The KEM and its pool behind traits, since OpenSSL picks the parameter set at run time.
//!
//! The stack sweeps here are for the copies that moving a key or a secret leaves behind.

use sntrup_batch::Pool;
use sntrup_kem::kem::KeyExport;
use sntrup_kem::{DecapsulationKey, EncapsulationKey, ParameterSet, SystemRng};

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

    fn export(&self, bytes: &mut Secret);

    fn decapsulate(&self, ciphertext: &[u8], secret: &mut Secret) -> Result<(), Error>;
}

impl<P: ParameterSet> Kem for Pool<P> {
    fn generate(&self) -> Result<Box<dyn PrivateKey>, Error> {
        Ok(self.take_boxed()?)
    }

    fn import(&self, private_key: &[u8]) -> Result<Box<dyn PrivateKey>, Error> {
        let import = || DecapsulationKey::<P>::from_bytes(private_key).map(Box::new);
        Ok(P::wiping_key_stack(import)?)
    }

    fn encapsulate(
        &self,
        public_key: &[u8],
        ciphertext: &mut Vec<u8>,
        secret: &mut Secret,
    ) -> Result<(), Error> {
        P::wiping_stack(|| {
            let key = EncapsulationKey::<P>::from_bytes(public_key)?;
            let (sealed, shared) = key.encapsulate_secret(&mut SystemRng)?;
            ciphertext.extend_from_slice(&sealed);
            secret.extend_from_slice(shared.as_bytes());
            Ok(())
        })
    }
}

impl<P: ParameterSet> PrivateKey for DecapsulationKey<P> {
    fn public_key(&self) -> &[u8] {
        self.encapsulation_key().as_bytes()
    }

    fn export(&self, bytes: &mut Secret) {
        P::wiping_stack(|| bytes.extend_from_slice(&self.to_bytes()));
    }

    fn decapsulate(&self, ciphertext: &[u8], secret: &mut Secret) -> Result<(), Error> {
        P::wiping_stack(|| {
            secret.extend_from_slice(self.decapsulate_secret(ciphertext)?.as_bytes());
            Ok(())
        })
    }
}
