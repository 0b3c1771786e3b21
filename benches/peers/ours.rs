//! This project, as a contender.

use std::marker::PhantomData;

use sntrup_arith::internal::Fastest;
use sntrup_batch::internal::generate_on;
use sntrup_kem::internal::{decapsulate_on, encapsulate_on};
use sntrup_kem::kem::KeyExport;
use sntrup_kem::{Backend, DecapsulationKey, EncapsulationKey, ParameterSet};

use crate::implementation::{BATCH, Generator, Implementation, SharedKey};

#[derive(Clone, Copy)]
pub struct Ours<P>(Backend, PhantomData<P>);

impl<P> Ours<P> {
    pub fn new(backend: Backend) -> Self {
        Self(backend, PhantomData)
    }
}

impl<P: ParameterSet> Implementation for Ours<P> {
    const NAME: &str = "ours";
    const BATCH: usize = BATCH;

    type KeyPair = DecapsulationKey<P>;
    type PublicKey = EncapsulationKey<P>;
    type SecretKey = DecapsulationKey<P>;

    fn generate(self, rng: &mut Generator) -> Self::KeyPair {
        DecapsulationKey::try_from_rng_on(self.0, rng).unwrap()
    }

    fn generate_batch(self, rng: &mut Generator) -> Vec<Self::KeyPair> {
        generate_on::<P, Fastest>(self.0, BATCH, rng).unwrap()
    }

    fn secret_key(pair: &Self::KeyPair) -> &Self::SecretKey {
        pair
    }

    fn export_public(pair: &Self::KeyPair) -> Vec<u8> {
        pair.encapsulation_key().as_bytes().to_vec()
    }

    fn export_secret(pair: &Self::KeyPair) -> Vec<u8> {
        pair.to_bytes().to_vec()
    }

    fn parse_public(self, bytes: &[u8]) -> Self::PublicKey {
        EncapsulationKey::from_bytes_on(self.0, bytes).unwrap()
    }

    fn parse_secret(self, bytes: &[u8]) -> Self::SecretKey {
        DecapsulationKey::from_bytes_on(self.0, bytes).unwrap()
    }

    fn encapsulate(self, key: &Self::PublicKey, rng: &mut Generator) -> (Vec<u8>, SharedKey) {
        let (ciphertext, secret) = key.encapsulate_secret_on(self.0, rng).unwrap();
        (ciphertext.to_vec(), *secret.as_bytes())
    }

    fn decapsulate(self, key: &Self::SecretKey, ciphertext: &[u8]) -> SharedKey {
        *key.decapsulate_secret_on(self.0, ciphertext)
            .unwrap()
            .as_bytes()
    }

    fn encapsulate_from_bytes(self, key: &[u8], rng: &mut Generator) -> (Vec<u8>, SharedKey) {
        let (ciphertext, secret) = encapsulate_on::<P, Fastest>(self.0, key, rng).unwrap();
        (ciphertext.to_vec(), *secret.as_bytes())
    }

    fn decapsulate_from_bytes(self, key: &[u8], ciphertext: &[u8]) -> SharedKey {
        *decapsulate_on::<P, Fastest>(self.0, key, ciphertext)
            .unwrap()
            .as_bytes()
    }
}
