//! Decapsulation, on every back end, against PQClean's.
//!
//! A wrong product only shows if it changes the verdict, and random bytes are always rejected. So
//! each input starts from a valid ciphertext, for a key and an `r` that the fuzzer chose.

#![no_main]

use arbitrary::Arbitrary;
use libfuzzer_sys::fuzz_target;
use sntrup_arith::{Backend, Ring};
use sntrup_fuzz::{Damage, Generator, Peer, Script, Set, observe, with_set};
use sntrup_kem::kem::KeyExport;
use sntrup_kem::{DecapsulationKey, Error};

#[derive(Arbitrary, Debug)]
struct Input {
    set: Set,
    damage: Damage,
    key: Script,
    /// Without a script, `r` is the polynomial that stands in for one of the wrong weight.
    r: Option<Script>,
}

fuzz_target!(|input: Input| with_set!(input.set, check(&input)));

fn check<P: Peer>(input: &Input) {
    let p = P::Ring::P;
    // What a broken generator must lead to is the batch target's concern.
    let Ok(key) = DecapsulationKey::<P>::try_from_rng(&mut input.key.generator(p)) else {
        return;
    };
    let mut rng = match &input.r {
        Some(script) => script.generator(p),
        None => fallback::<P>(),
    };
    let Ok((valid, sent)) = key.encapsulation_key().encapsulate_secret(&mut rng) else {
        return;
    };

    let ciphertext = input.damage.apply(&valid);
    if ciphertext.len() != valid.len() {
        let result = key.decapsulate_secret(&ciphertext);
        assert!(matches!(result, Err(Error::Length { .. })), "{result:?}");
        return;
    }

    let secret_key = key.to_bytes();
    let expected = P::peer_decapsulate(&secret_key, &ciphertext);
    assert_eq!(expected == sent.as_bytes(), ciphertext == valid[..]);
    for backend in Backend::available() {
        let key = DecapsulationKey::<P>::from_bytes_on(backend, &secret_key).unwrap();
        let received = key.decapsulate_secret_on(backend, &ciphertext).unwrap();
        assert_eq!(observe(received.as_bytes()), expected, "{backend}");
    }
}

/// Samples `w` ones and then zeros: these words are sorted already, and the first end in binary 10.
fn fallback<P: Peer>() -> Generator {
    let words = (0..P::Ring::P as u32).map(|i| 4 * i + 2);
    Generator::once(words.flat_map(u32::to_le_bytes).collect())
}
