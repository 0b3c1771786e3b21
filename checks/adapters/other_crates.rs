//! Keys and ciphertexts cross both ways with two independent crates.

use chacha20::ChaCha12Rng;
use pqcrypto_traits::kem::{Ciphertext as _, PublicKey as _, SecretKey as _, SharedSecret as _};
use rand_core::SeedableRng;
use serde::Serialize;
use serde_json::{from_str, to_string};
use sntrup_kem::kem::KeyExport;
use sntrup_kem::{DecapsulationKey, EncapsulationKey, ParameterSet};

/// An implementation, seen as bytes in and bytes out.
struct Party {
    /// Returns a public key and its secret key.
    generate: fn(rng: &mut ChaCha12Rng) -> [Vec<u8>; 2],
    /// Returns a ciphertext and its shared key.
    encapsulate: fn(pk: &[u8], rng: &mut ChaCha12Rng) -> [Vec<u8>; 2],
    decapsulate: fn(sk: &[u8], ct: &[u8]) -> Vec<u8>,
}

/// Gives each of the three roles to each party, in all eight ways.
fn cross(ours: &Party, theirs: &Party) {
    let rng = &mut ChaCha12Rng::from_seed([1; 32]);
    for round in 0..16 {
        let [maker, sender, receiver] = [1, 2, 4].map(|role| match round & role {
            0 => ours,
            _ => theirs,
        });
        let [pk, sk] = (maker.generate)(rng);
        let [mut ct, sent] = (sender.encapsulate)(&pk, rng);
        assert_eq!((receiver.decapsulate)(&sk, &ct), sent, "round {round}");

        ct[round] ^= 1;
        let rejection = (ours.decapsulate)(&sk, &ct);
        assert_eq!((theirs.decapsulate)(&sk, &ct), rejection, "round {round}");
    }
}

fn ours<P: ParameterSet>() -> Party {
    Party {
        generate: |rng| {
            let dk = DecapsulationKey::<P>::try_from_rng(rng).unwrap();
            [
                dk.encapsulation_key().as_bytes().to_vec(),
                dk.to_bytes().to_vec(),
            ]
        },
        encapsulate: |pk, rng| {
            let ek = EncapsulationKey::<P>::from_bytes(pk).unwrap();
            let (ct, secret) = ek.encapsulate_secret(rng).unwrap();
            [ct.to_vec(), secret.as_bytes().to_vec()]
        },
        decapsulate: |sk, ct| {
            let dk = DecapsulationKey::<P>::from_bytes(sk).unwrap();
            dk.decapsulate_secret(ct).unwrap().as_bytes().to_vec()
        },
    }
}

fn sntrup_crate<P: sntrup::SntrupParams>() -> Party {
    Party {
        generate: |rng| {
            let (ek, dk) = sntrup::SntrupKem::<P>::generate_key(rng);
            [ek.as_ref().to_vec(), dk.as_ref().to_vec()]
        },
        encapsulate: |pk, rng| {
            let ek = sntrup::EncapsulationKey::<P>::try_from(pk).unwrap();
            let (ct, secret) = ek.encapsulate(rng);
            [ct.as_ref().to_vec(), secret.as_ref().to_vec()]
        },
        decapsulate: |sk, ct| {
            let dk = sntrup::DecapsulationKey::<P>::try_from(sk).unwrap();
            dk.decapsulate(&ct.try_into().unwrap()).as_ref().to_vec()
        },
    }
}

fn seeds_agree<P: ParameterSet, Theirs: sntrup::SntrupParams>() {
    for byte in 0..32 {
        let (_, theirs) = sntrup::SntrupKem::<Theirs>::generate_key_deterministic(&[byte; 32]);
        let (ours, _) = P::from_seed(&[byte; 32].into());
        assert_eq!(ours.to_bytes()[..], *theirs.as_ref(), "seed {byte}");
    }
}

/// Reads another crate's keys from its JSON, and compares them with its bytes.
fn json_loads<P: ParameterSet>(public: (&impl Serialize, &[u8]), secret: (&impl Serialize, &[u8])) {
    let ek: EncapsulationKey<P> = from_str(&to_string(public.0).unwrap()).unwrap();
    assert_eq!(ek.as_bytes(), public.1);
    let dk: DecapsulationKey<P> = from_str(&to_string(secret.0).unwrap()).unwrap();
    assert_eq!(dk.to_bytes()[..], *secret.1);
}

macro_rules! test_against_peers {
    ($($name:ident: $set:ident, $params:ident;)+) => {$(
        mod $name {
            use pqcrypto_ntruprime::$name as pq;

            use super::*;

            #[test]
            fn with_the_sntrup_crate() {
                cross(&ours::<sntrup_kem::$set>(), &sntrup_crate::<sntrup::$params>());
            }

            #[test]
            fn seeds_give_the_sntrup_crates_keys() {
                seeds_agree::<sntrup_kem::$set, sntrup::$params>();
            }

            #[test]
            fn their_json_loads() {
                let (ek, dk) = sntrup::$set::generate_key_deterministic(&[1; 32]);
                json_loads::<sntrup_kem::$set>((&ek, ek.as_ref()), (&dk, dk.as_ref()));
                let (pk, sk) = pq::keypair();
                json_loads::<sntrup_kem::$set>((&pk, pk.as_bytes()), (&sk, sk.as_bytes()));
            }

            #[test]
            fn with_pqcrypto() {
                // This crate takes no generator.
                let theirs = Party {
                    generate: |_| {
                        let (pk, sk) = pq::keypair();
                        [pk.as_bytes().to_vec(), sk.as_bytes().to_vec()]
                    },
                    encapsulate: |pk, _| {
                        let (secret, ct) = pq::encapsulate(&pq::PublicKey::from_bytes(pk).unwrap());
                        [ct.as_bytes().to_vec(), secret.as_bytes().to_vec()]
                    },
                    decapsulate: |sk, ct| {
                        let sk = pq::SecretKey::from_bytes(sk).unwrap();
                        let ct = pq::Ciphertext::from_bytes(ct).unwrap();
                        pq::decapsulate(&ct, &sk).as_bytes().to_vec()
                    },
                };
                cross(&ours::<sntrup_kem::$set>(), &theirs);
            }
        }
    )+};
}

test_against_peers! {
    sntrup653: Sntrup653, Sntrup653Params;
    sntrup761: Sntrup761, Sntrup761Params;
    sntrup857: Sntrup857, Sntrup857Params;
    sntrup953: Sntrup953, Sntrup953Params;
    sntrup1013: Sntrup1013, Sntrup1013Params;
    sntrup1277: Sntrup1277, Sntrup1277Params;
}
