//! Whole exchanges with the fastest Rust libraries known, on x86-64. Each draws from the OS.

use std::hint::black_box;

use graviola::key_agreement::{mlkem768, x25519};
use libcrux_ml_kem::mlkem768::avx2::{self as libcrux, unpacked};

use sntrup_bench_support::measure::Work;

pub fn graviola_ml_kem_768() -> Work {
    Work::new(1, || {
        let dk = mlkem768::DecapKey::generate().unwrap();
        let share = black_box(dk.encapsulation_key().as_bytes());
        let ek = mlkem768::EncapKey::from_bytes(&share).unwrap();
        let (sent, ciphertext) = ek.encaps().unwrap();
        assert_eq!(dk.decaps(black_box(&ciphertext)).as_ref(), sent.as_ref());
    })
}

pub fn graviola_x25519() -> Work {
    Work::new(1, || {
        let [a, b] = [(); 2].map(|()| x25519::PrivateKey::new_random().unwrap());
        let shares = [&a, &b].map(|key| black_box(key.public_key().as_bytes()));
        let [from_a, from_b] = shares.each_ref().map(x25519::PublicKey::from_array);
        assert_eq!(
            a.diffie_hellman(&from_b).unwrap().0,
            b.diffie_hellman(&from_a).unwrap().0
        );
    })
}

/// The client keeps its key unpacked, which is libcrux's quickest way.
pub fn libcrux_ml_kem_768() -> Work {
    assert!(is_x86_feature_detected!("avx2"), "this race needs AVX2");
    Work::new(1, || {
        let pair = unpacked::generate_key_pair(random());
        let share = black_box(unpacked::key_pair_serialized_public_key(&pair));
        assert!(libcrux::validate_public_key(&share));
        let (ciphertext, sent) = libcrux::encapsulate(&share, random());
        assert_eq!(unpacked::decapsulate(&pair, black_box(&ciphertext)), sent);
    })
}

fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).unwrap();
    bytes
}
