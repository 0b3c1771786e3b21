//! Key shares into every rustls group, at the server and at the client.
//!
//! The target plays the other end. The groups draw their own randomness, so an input that fails for
//! only some keys may need several runs to fail again.

#![no_main]

use arbitrary::Arbitrary;
use libfuzzer_sys::fuzz_target;
use rustls::crypto::ring::kx_group::X25519;
use rustls::crypto::{SharedSecret, SupportedKxGroup};
use rustls::{Error, PeerMisbehaved};
use sntrup_fuzz::{Damage, Peer, Set, noise, observe, with_set};
use sntrup_kem::kem::KeyExport;
use sntrup_kem::{DecapsulationKey, EncapsulationKey};

const INVALID: Error = Error::PeerMisbehaved(PeerMisbehaved::InvalidKeyShare);

#[derive(Arbitrary, Debug)]
struct Input {
    group: Group,
    to_server: bool,
    seed: u64,
    damage: Damage,
}

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Group {
    Pure(Set),
    X25519Sntrup761,
    X25519Sntrup857,
}

impl Group {
    /// The group, its parameter set, and the length of the X25519 part of its shares and secret.
    fn parts(self) -> (&'static dyn SupportedKxGroup, Set, usize) {
        match self {
            Self::Pure(set @ Set::Sntrup653) => (rustls_sntrup::SNTRUP653, set, 0),
            Self::Pure(set @ Set::Sntrup761) => (rustls_sntrup::SNTRUP761, set, 0),
            Self::Pure(set @ Set::Sntrup857) => (rustls_sntrup::SNTRUP857, set, 0),
            Self::Pure(set @ Set::Sntrup953) => (rustls_sntrup::SNTRUP953, set, 0),
            Self::Pure(set @ Set::Sntrup1013) => (rustls_sntrup::SNTRUP1013, set, 0),
            Self::Pure(set @ Set::Sntrup1277) => (rustls_sntrup::SNTRUP1277, set, 0),
            Self::X25519Sntrup761 => (rustls_sntrup::X25519_SNTRUP761, Set::Sntrup761, 32),
            Self::X25519Sntrup857 => (rustls_sntrup::X25519_SNTRUP857, Set::Sntrup857, 32),
        }
    }
}

fuzz_target!(|input: Input| {
    let (group, set, split) = input.group.parts();
    if input.to_server {
        with_set!(set, send_to_server(group, split, &input));
    } else {
        with_set!(set, send_to_client(group, split, &input));
    }
});

fn send_to_server<P: Peer>(group: &dyn SupportedKxGroup, split: usize, input: &Input) {
    let classical = X25519.start().unwrap();
    let key = DecapsulationKey::<P>::try_from_rng(&mut noise(input.seed)).unwrap();
    let public = key.encapsulation_key().as_bytes();
    let valid = [&classical.pub_key()[..split], public].concat();
    let share = input.damage.apply(&valid);

    let result = group.start_and_complete(&share);
    if !is_acceptable(&share, valid.len(), split) {
        return assert_eq!(result.err(), Some(INVALID));
    }
    let answer = result.unwrap();
    assert_eq!(answer.group, group.name());
    assert_eq!(answer.pub_key.len(), split + P::CIPHERTEXT_LEN);

    let (point, ciphertext) = answer.pub_key.split_at(split);
    let mut expected = P::peer_decapsulate(&key.to_bytes(), ciphertext);
    if split > 0 {
        expected = [classical.complete(point).unwrap().secret_bytes(), &expected].concat();
    }
    assert_secret(&answer.secret, &expected, [&share, &valid], split);
}

fn send_to_client<P: Peer>(group: &dyn SupportedKxGroup, split: usize, input: &Input) {
    let offer = group.start().unwrap();
    assert_eq!(offer.group(), group.name());

    let (point, public) = offer.pub_key().split_at(split);
    let public = EncapsulationKey::<P>::from_bytes(public).unwrap();
    let (ciphertext, secret) = public.encapsulate_secret(&mut noise(input.seed)).unwrap();
    let (mut valid, mut expected) = (ciphertext.to_vec(), secret.as_bytes().to_vec());
    if split > 0 {
        let classical = X25519.start_and_complete(point).unwrap();
        valid = [classical.pub_key, valid].concat();
        expected = [classical.secret.secret_bytes(), &expected].concat();
    }
    let share = input.damage.apply(&valid);

    let result = offer.complete(&share);
    if !is_acceptable(&share, valid.len(), split) {
        return assert_eq!(result.err(), Some(INVALID));
    }
    assert_secret(&result.unwrap(), &expected, [&share, &valid], split);
}

/// Only a wrong length, or a point that X25519 alone refuses, is an error.
fn is_acceptable(share: &[u8], len: usize, split: usize) -> bool {
    share.len() == len && (split == 0 || X25519.start_and_complete(&share[..split]).is_ok())
}

/// Each part of the secret is as expected exactly when that part of the share arrived intact.
fn assert_secret(secret: &SharedSecret, expected: &[u8], shares: [&[u8]; 2], split: usize) {
    let secret = observe(secret.secret_bytes());
    assert_eq!(secret.len(), split + 32);
    let [mut sent, mut valid] = shares.map(<[u8]>::to_vec);
    if split > 0 {
        // X25519 ignores a point's top bit.
        sent[split - 1] &= 0x7f;
        valid[split - 1] &= 0x7f;
    }
    let same_parts = |a: &[u8], b: &[u8]| (a[..split] == b[..split], a[split..] == b[split..]);
    assert_eq!(same_parts(&secret, expected), same_parts(&sent, &valid));
}
