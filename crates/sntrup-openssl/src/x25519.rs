//! The classical part of the hybrids.
//!
//! Every call is guarded, because `x25519_dalek` does not wipe its temporaries.

use sntrup_arith::internal::guarded;
use sntrup_kem::SystemRng;
use sntrup_kem::rand_core::TryRng;
use x25519_dalek::{PublicKey, StaticSecret};

use crate::Secret;
use crate::error::Error;

/// Bytes in a private key, a public key or a secret.
pub const LEN: usize = 32;

/// In a box, so that moves leave no copy.
pub struct PrivateKey(Box<StaticSecret>);

impl PrivateKey {
    pub fn generate() -> Result<Self, Error> {
        guarded(|| {
            let mut bytes = [0; LEN];
            let drawn = SystemRng.try_fill_bytes(&mut bytes);
            drawn.map_err(|_| sntrup_kem::Error::Generator)?;
            Ok(Self(Box::new(bytes.into())))
        })
    }

    pub fn import(bytes: &[u8; LEN]) -> Self {
        guarded(|| Self(Box::new((*bytes).into())))
    }

    pub fn as_bytes(&self) -> &[u8; LEN] {
        self.0.as_bytes()
    }

    pub fn public_key(&self) -> [u8; LEN] {
        guarded(|| PublicKey::from(&*self.0).to_bytes())
    }

    /// Appends the secret that is shared with `peer`.
    pub fn agree(&self, peer: &[u8; LEN], secret: &mut Secret) -> Result<(), Error> {
        guarded(|| {
            let shared = self.0.diffie_hellman(&(*peer).into());
            // The outcome depends on the peer's point alone, which is public.
            if !shared.was_contributory() {
                return Err(Error::LowOrderPoint);
            }
            secret.extend_from_slice(shared.as_bytes());
            Ok(())
        })
    }
}
