//! Implicit rejection looks at the whole ciphertext, and at the weight of what it decrypts to.

use sntrup_arith::internal::{Arithmetic, Layout, zeros};
use sntrup_arith::{Backend, R3, Rq};
use sntrup_kem::kem::{Encapsulate, KeyExport};
use sntrup_kem::{DecapsulationKey, EncapsulationKey};

use sntrup_tests::backends;
use sntrup_tests::generators::{replay, shake};
use sntrup_tests::specification::{Specified, key_hash, rejection_key};

test_each_set!(
    any_changed_byte_gives_the_rejection_key,
    the_wrong_weight_gives_way_to_the_fallback
);

fn any_changed_byte_gives_the_rejection_key<P: Specified>() {
    let rng = &mut shake("rejection");
    let (dk, ek) = P::generate_keypair_from_rng(rng);
    let (ct, _) = ek.encapsulate_with_rng(rng);
    let import = |backend| DecapsulationKey::<P>::from_bytes_on(backend, &dk.to_bytes()).unwrap();
    let keys = Vec::from_iter(
        backends::for_long_runs()
            .into_iter()
            .map(|on| (on, import(on))),
    );
    for position in 0..P::CIPHERTEXT_LEN {
        let mut forged = ct.to_vec();
        forged[position] ^= 1 << (position % 8);
        let expected = rejection_key::<P>(&dk.to_bytes(), &forged);
        let from_bytes = sntrup_kem::decapsulate::<P>(&dk.to_bytes(), &forged).unwrap();
        assert_eq!(from_bytes.as_bytes()[..], expected, "byte {position}");
        for (backend, dk) in &keys {
            let secret = dk.decapsulate_secret_on(*backend, &forged).unwrap();
            assert_eq!(
                secret.as_bytes()[..],
                expected,
                "byte {position}, {backend}"
            );
        }
    }
}

/// A key that loads and cannot decrypt: its `h` is another key's, and its `v` is made to fit.
fn key_that_decrypts_to_noise<P: Specified>() -> (Vec<u8>, EncapsulationKey<P>) {
    let rng = &mut shake("fallback");
    let mut sk = P::generate_keypair_from_rng(rng).0.to_bytes().to_vec();
    let mut scratch = zeros::<<P::Ring as Layout>::ProductRows>();
    let mut ring = Arithmetic::<P::Ring>::new(Backend::detect(), &mut scratch);
    let (mut big, mut small, mut three_f) = (Rq::zero(), R3::zero(), zeros());
    ring.prepare(
        ring.triple(ring.unpack(&sk[P::F], &mut small), &mut big),
        &mut three_f,
    );
    loop {
        let (_, ek) = P::generate_keypair_from_rng(rng);
        let h = ring.decode(ek.as_bytes(), &mut big);
        let g = ring.load(h).times(&three_f, &mut small);
        if let Some(v) = g.invert(Backend::detect()) {
            ring.pack(&v, &mut sk[P::V]);
            sk[P::PUBLIC_KEY].copy_from_slice(ek.as_bytes());
            sk[P::KEY_HASH].copy_from_slice(&key_hash(ek.as_bytes()));
            return (sk, ek);
        }
    }
}

/// The fallback only shows when the ciphertext is its own, which a sound key decrypts correctly.
fn the_wrong_weight_gives_way_to_the_fallback<P: Specified>() {
    let (sk, ek) = key_that_decrypts_to_noise::<P>();

    // Ascending words that end in binary 10 sample w ones and then zeros.
    let words = (0..P::DEGREE as u32).map(|i| 4 * i + 2);
    let tape: Vec<u8> = words.flat_map(u32::to_le_bytes).collect();
    let (of_fallback, sent) = ek.encapsulate_secret(&mut replay(&mut &tape[..])).unwrap();
    let (of_other, _) = ek.encapsulate_with_rng(&mut shake("other"));

    assert_eq!(
        sntrup_kem::decapsulate::<P>(&sk, &of_fallback).as_ref(),
        Ok(&sent)
    );
    for backend in backends::all() {
        let dk = DecapsulationKey::<P>::from_bytes_on(backend, &sk).unwrap();
        let open = |ct| dk.decapsulate_secret_on(backend, ct).unwrap();
        assert_eq!(open(&of_fallback), sent, "{backend}");
        let expected = rejection_key::<P>(&sk, &of_other);
        assert_eq!(open(&of_other).as_bytes()[..], expected, "{backend}");
    }
}
