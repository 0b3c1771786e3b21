//! The KEM, from and to the caller's bytes.
//!
//! Each operation has finished with its inputs before it writes, so they may overlap its outputs.

use std::slice;

use sntrup_arith::internal::on_stack;
use sntrup_batch::internal::{append_zeroed, on_heap, zeroed_box};
use sntrup_kem::internal::{
    DecapsulationFromBytes, EncapsulationFromBytes, Expansion, Generation, encoded_parts,
};
use sntrup_kem::{Backend, DecapsulationKey, ParameterSet};

use crate::buffer::{Input, Output};
use crate::error::Error;
use crate::random::{Generator, seed};

/// The most keys in memory at once. More would save little.
const CHUNK: usize = 64;

/// Makes `n` key pairs, with the keys and the workspace on the heap.
pub fn generate<P: ParameterSet>(pk: &mut Output, sk: &mut Output, n: usize) -> Result<(), Error> {
    let mut keys = Vec::new();
    (keys.try_reserve_exact(CHUNK.min(n))).map_err(|_| Error::Memory)?;
    let keys = append_zeroed(&mut keys, CHUNK.min(n));
    on_heap(|work: &mut Generation<P>| {
        for made in (0..n).step_by(CHUNK) {
            let keys = &mut keys[..CHUNK.min(n - made)];
            let outcome = Expansion::with(seed, |rng| {
                work.run_unrepeatably(Backend::detect(), keys, rng)
            });
            outcome?.map_err(sntrup_kem::Error::from)?;
            keys.iter().for_each(|key| write_pair(pk, sk, key));
        }
        Ok(())
    })?
}

/// Makes one pair, by the specification's requests to `rng`.
pub fn generate_with<P: ParameterSet>(
    pk: &mut Output,
    sk: &mut Output,
    rng: &mut Generator,
) -> Result<(), Error> {
    let mut key = zeroed_box()?;
    on_heap(|work: &mut Generation<P>| {
        let outcome = work.run(Backend::detect(), slice::from_mut(&mut key), rng);
        outcome.map_err(sntrup_kem::Error::from)?;
        write_pair(pk, sk, &key);
        Ok(())
    })?
}

fn write_pair<P: ParameterSet>(pk: &mut Output, sk: &mut Output, key: &DecapsulationKey<P>) {
    pk.append(key.encapsulation_key().as_bytes());
    for part in encoded_parts(key) {
        sk.append(part);
    }
}

pub fn encapsulate<P: ParameterSet>(
    ct: &mut Output,
    key: &mut Output,
    pk: Input,
    rng: &mut Generator,
) -> Result<(), Error> {
    on_stack(|work: &mut EncapsulationFromBytes<P>| {
        let (ciphertext, secret) = pk.read(|pk| Ok(work.run(Backend::detect(), pk, rng)?))?;
        ct.append(ciphertext);
        key.append(secret.as_bytes());
        Ok(())
    })
}

pub fn decapsulate<P: ParameterSet>(key: &mut Output, ct: Input, sk: Input) -> Result<(), Error> {
    on_stack(|work: &mut DecapsulationFromBytes<P>| {
        let secret = ct.read(|ct| sk.read(|sk| Ok(work.run(Backend::detect(), sk, ct)?)))?;
        key.append(secret.as_bytes());
        Ok(())
    })
}
