//! Keys and ciphertexts cross both ways with two independent crates.

use pqcrypto_traits::kem::{Ciphertext as _, PublicKey as _, SecretKey as _, SharedSecret as _};
use sntrup_kem::kem::KeyExport;
use sntrup_kem::{DecapsulationKey, EncapsulationKey, ParameterSet};

use crate::generators::shake;

/// An implementation, seen as bytes in and bytes out.
struct Party {
    /// Returns a public key and its secret key.
    generate: fn(seed: &str) -> [Vec<u8>; 2],
    /// Returns a ciphertext and its shared key.
    encapsulate: fn(pk: &[u8], seed: &str) -> [Vec<u8>; 2],
    decapsulate: fn(sk: &[u8], ct: &[u8]) -> Vec<u8>,
}

/// Gives each of the three roles to each party, in all eight ways.
fn cross(ours: &Party, theirs: &Party) {
    for round in 0..16 {
        let [maker, sender, receiver] = [1, 2, 4].map(|role| match round & role {
            0 => ours,
            _ => theirs,
        });
        let [pk, sk] = (maker.generate)(&format!("key {round}"));
        let [mut ct, sent] = (sender.encapsulate)(&pk, &format!("ciphertext {round}"));
        assert_eq!((receiver.decapsulate)(&sk, &ct), sent, "round {round}");

        ct[round] ^= 1;
        let rejection = (ours.decapsulate)(&sk, &ct);
        assert_eq!((theirs.decapsulate)(&sk, &ct), rejection, "round {round}");
    }
}

fn ours<P: ParameterSet>() -> Party {
    Party {
        generate: |seed| {
            let dk = DecapsulationKey::<P>::try_from_rng(&mut shake(seed)).unwrap();
            [
                dk.encapsulation_key().as_bytes().to_vec(),
                dk.to_bytes().to_vec(),
            ]
        },
        encapsulate: |pk, seed| {
            let ek = EncapsulationKey::<P>::from_bytes(pk).unwrap();
            let (ct, secret) = ek.encapsulate_secret(&mut shake(seed)).unwrap();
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
        generate: |seed| {
            let (ek, dk) = sntrup::SntrupKem::<P>::generate_key(&mut shake(seed));
            [ek.as_ref().to_vec(), dk.as_ref().to_vec()]
        },
        encapsulate: |pk, seed| {
            let ek = sntrup::EncapsulationKey::<P>::try_from(pk).unwrap();
            let (ct, secret) = ek.encapsulate(&mut shake(seed));
            [ct.as_ref().to_vec(), secret.as_ref().to_vec()]
        },
        decapsulate: |sk, ct| {
            let dk = sntrup::DecapsulationKey::<P>::try_from(sk).unwrap();
            dk.decapsulate(&ct.try_into().unwrap()).as_ref().to_vec()
        },
    }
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
