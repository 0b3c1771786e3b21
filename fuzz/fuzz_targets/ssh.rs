//! Damaged shares and replies into SSH's exchange, against PQClean's sntrup761 and ring's X25519.

#![no_main]

use arbitrary::Arbitrary;
use libfuzzer_sys::fuzz_target;
use rustls::crypto::ring::kx_group::X25519;
use sha2::{Digest, Sha512};
use sntrup_fuzz::{Damage, Peer, noise, observe};
use sntrup_kem::kem::KeyExport;
use sntrup_kem::{DecapsulationKey, Sntrup761};
use sntrup_ssh::{Client, Error, SharedSecret, respond};

#[derive(Arbitrary, Debug)]
struct Input {
    to_server: bool,
    seed: u64,
    damage: Damage,
}

fuzz_target!(|input: Input| {
    let rng = &mut noise(input.seed);
    let key = DecapsulationKey::<Sntrup761>::try_from_rng(rng).unwrap();
    let (ek, classical) = (key.encapsulation_key(), X25519.start().unwrap());
    let our_point = classical.pub_key().to_vec();
    let expected = |ciphertext: &[u8], point: &[u8]| {
        let sntrup = Sntrup761::peer_decapsulate(&key.to_bytes(), ciphertext);
        Sha512::digest([&sntrup, classical.complete(point).unwrap().secret_bytes()].concat())
    };

    if input.to_server {
        let valid = [ek.as_bytes(), &our_point].concat();
        let share = input.damage.apply(&valid);
        if let Some((reply, secret)) = accepted(respond(&share, rng), &share, &valid) {
            let (ciphertext, point) = reply.split_at(reply.len() - 32);
            assert_secret(
                &secret,
                &expected(ciphertext, point),
                plain(&share) == valid,
            );
        }
    } else {
        let client = Client::from_key(&key, rng).unwrap();
        let point = client.share().last_chunk::<32>().unwrap().to_vec();
        let valid = [&ek.encapsulate_secret(rng).unwrap().0[..], &our_point].concat();
        let reply = input.damage.apply(&valid);
        if let Some(secret) = accepted(client.finish(&reply), &reply, &valid) {
            // A forged ciphertext gives the same secret in both implementations.
            let (ciphertext, their_point) = reply.split_at(reply.len() - 32);
            assert_secret(
                &secret,
                &expected(ciphertext, &point),
                plain(their_point) == our_point,
            );
        }
    }
});

/// Only a wrong length, or a point that X25519 alone refuses, is an error.
fn accepted<T>(result: Result<T, Error>, message: &[u8], valid: &[u8]) -> Option<T> {
    if message.len() != valid.len() {
        assert!(matches!(result, Err(Error::Length { .. })));
    } else if X25519
        .start_and_complete(&message[message.len() - 32..])
        .is_err()
    {
        assert!(matches!(result, Err(Error::LowOrderPoint)));
    } else {
        assert!(result.is_ok());
    }
    result.ok()
}

/// X25519 ignores the top bit of the point that ends a message.
fn plain(message: &[u8]) -> Vec<u8> {
    let mut message = message.to_vec();
    *message.last_mut().unwrap() &= 0x7f;
    message
}

fn assert_secret(secret: &SharedSecret, expected: &[u8], is_intact: bool) {
    assert_eq!(observe(secret.as_bytes()) == expected, is_intact);
}
