//! The KEM, from and to the caller's bytes.
//!
//! Each operation has finished with its inputs before it writes, so they may overlap its outputs.
//! The sweeps are for the copies of secrets that moves leave on the stack.

use chacha20::ChaCha12Rng;
use getrandom::SysRng;
use sntrup_kem::kem::KeyExport;
use sntrup_kem::rand_core::SeedableRng;
use sntrup_kem::{DecapsulationKey, EncapsulationKey, ParameterSet, SystemRng};

use crate::buffer::{Input, Output};
use crate::error::Error;

/// The most keys in memory at once. More would save little.
const CHUNK: usize = 64;

/// Makes `n` key pairs. A lone key is built on the heap too, to spare the stack.
pub fn generate<P: ParameterSet>(pk: &mut Output, sk: &mut Output, n: usize) -> Result<(), Error> {
    P::wiping_stack(|| {
        for made in (0..n).step_by(CHUNK) {
            let mut rng = ChaCha12Rng::try_from_rng(&mut SysRng).map_err(|_| Error::Random)?;
            for key in &sntrup_batch::generate::<P>(CHUNK.min(n - made), &mut rng)? {
                pk.append(key.encapsulation_key().as_bytes());
                sk.append(&key.to_bytes());
            }
        }
        Ok(())
    })
}

pub fn encapsulate<P: ParameterSet>(
    ct: &mut Output,
    key: &mut Output,
    pk: Input,
) -> Result<(), Error> {
    P::wiping_stack(|| {
        let (ciphertext, secret) = pk.read(|pk| {
            Ok(EncapsulationKey::<P>::from_bytes(pk)?.encapsulate_secret(&mut SystemRng)?)
        })?;
        ct.append(&ciphertext);
        key.append(secret.as_bytes());
        Ok(())
    })
}

pub fn decapsulate<P: ParameterSet>(key: &mut Output, ct: Input, sk: Input) -> Result<(), Error> {
    P::wiping_key_stack(|| {
        let secret = ct.read(|ct| sk.read(|sk| open::<P>(ct, sk)))?;
        key.append(secret.as_bytes());
        Ok(())
    })
}

fn open<P: ParameterSet>(ct: &[u8], sk: &[u8]) -> Result<sntrup_kem::SharedSecret, Error> {
    // Borrowed where it lands: `?` would move the key, and need stack for a second one.
    match &DecapsulationKey::<P>::from_bytes(sk) {
        Ok(key) => Ok(key.decapsulate_secret(ct)?),
        Err(error) => Err((*error).into()),
    }
}
