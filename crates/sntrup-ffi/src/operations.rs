//! The KEM, from and to the caller's bytes.
//!
//! Each operation has finished with its inputs before it writes, so they may overlap its outputs.

use sntrup_kem::lend::{Heap, Place, Stack};
use sntrup_kem::{DecapsulationKey, ParameterSet};

use crate::buffer::{Input, Output};
use crate::error::Error;
use crate::random::Generator;

/// Makes `n` key pairs from the system's randomness.
pub fn generate<P: ParameterSet>(pk: &mut Output, sk: &mut Output, n: usize) -> Result<(), Error> {
    Ok(Heap::<P>::generate_each(n, |key| write_pair(pk, sk, key))?)
}

/// Makes one pair, by the specification's requests to `rng`.
pub fn generate_with<P: ParameterSet>(
    pk: &mut Output,
    sk: &mut Output,
    rng: &mut Generator,
) -> Result<(), Error> {
    Heap::<P>::generate(rng, |key, _| {
        write_pair(pk, sk, &key);
        Ok(())
    })
}

fn write_pair<P: ParameterSet>(pk: &mut Output, sk: &mut Output, key: &DecapsulationKey<P>) {
    pk.append(key.encapsulation_key().as_bytes());
    for part in key.as_parts() {
        sk.append(part);
    }
}

pub fn encapsulate<P: ParameterSet>(
    ct: &mut Output,
    key: &mut Output,
    pk: Input,
    rng: &mut Generator,
) -> Result<(), Error> {
    Stack::<P>::encapsulate(pk, rng, |ciphertext, secret, _| {
        ct.append(ciphertext);
        key.append(secret.as_bytes());
        Ok(())
    })
}

pub fn decapsulate<P: ParameterSet>(key: &mut Output, ct: Input, sk: Input) -> Result<(), Error> {
    Stack::<P>::decapsulate_from_bytes(sk, ct, |secret| {
        key.append(secret.as_bytes());
        Ok(())
    })
}
