//! How much is asked of a generator, and what happens when it misbehaves.

use rand_core::{Rng, TryCryptoRng, TryRng};
use sntrup_kem::kem::{Encapsulate, Kem};
use sntrup_kem::{DecapsulationKey, Error, Sntrup761, SystemRng};

use sntrup_tests::generators::{failing_at, infallible, logged, replay, shake, stuck};
use sntrup_tests::specification::Specified;
use sntrup_tests::vectors::singular_samples;

test_each_set!(
    each_value_takes_one_request,
    each_discarded_g_takes_one_more_request,
    a_failure_at_any_request_is_reported,
    a_generator_stuck_on_a_singular_g_is_reported,
    a_constant_generator_cannot_hang_key_generation,
    a_generator_is_shown_only_zeros,
);

fn each_value_takes_one_request<P: Specified>() {
    let mut log = Vec::new();
    let (_, ek) = P::generate_keypair_from_rng(&mut logged(&mut log, shake("requests")));
    assert_eq!(sizes(&log), [P::SAMPLE_LEN, P::SAMPLE_LEN, P::SMALL_LEN]);

    log.clear();
    ek.encapsulate_with_rng(&mut logged(&mut log, shake("requests")));
    assert_eq!(sizes(&log), [P::SAMPLE_LEN]);
}

fn each_discarded_g_takes_one_more_request<P: Specified>() {
    let singular = singular_samples::<P>();
    let mut expected = singular.clone();
    let (_, ek) = P::generate_keypair_from_rng(&mut logged(&mut expected, shake("requests")));

    let (tape, mut log) = (expected.concat(), Vec::new());
    let (_, same_ek) = P::generate_keypair_from_rng(&mut logged(&mut log, replay(&mut &tape[..])));
    assert_eq!(sizes(&log), sizes(&expected));
    assert_eq!(same_ek, ek);
}

fn a_failure_at_any_request_is_reported<P: Specified>() {
    let generate =
        |index| DecapsulationKey::<P>::try_from_rng(&mut failing_at(index, shake("requests")));
    for index in 0..3 {
        assert_eq!(
            generate(index).unwrap_err(),
            Error::Generator,
            "request {index}"
        );
    }
    let dk = generate(3).unwrap();
    let sent = dk
        .encapsulation_key()
        .encapsulate_secret(&mut failing_at(0, shake("requests")));
    assert_eq!(sent.unwrap_err(), Error::Generator);
    let pk = dk.encapsulation_key().as_bytes();
    let sent = sntrup_kem::encapsulate::<P>(pk, &mut failing_at(0, shake("requests")));
    assert_eq!(sent.unwrap_err(), Error::Generator);

    // The request that replaces a discarded g can fail too.
    let singular = &singular_samples::<P>()[0];
    let retried = DecapsulationKey::<P>::try_from_rng(&mut failing_at(1, stuck(singular)));
    assert_eq!(retried.unwrap_err(), Error::Generator);
}

fn a_generator_stuck_on_a_singular_g_is_reported<P: Specified>() {
    for sample in singular_samples::<P>() {
        let result = DecapsulationKey::<P>::try_from_rng(&mut bounded(&sample));
        assert_eq!(result.unwrap_err(), Error::StuckGenerator);
    }
}

fn a_constant_generator_cannot_hang_key_generation<P: Specified>() {
    // These bytes make every coefficient of g −1, 0 and 1. Only zero has no inverse.
    for (byte, error) in [
        (0x00, None),
        (0x60, Some(Error::StuckGenerator)),
        (0xff, None),
    ] {
        let result = DecapsulationKey::<P>::try_from_rng(&mut bounded(&[byte]));
        assert_eq!(result.err(), error, "{byte:#04x}");
    }
}

/// The buffer is scratch space, in which earlier steps have kept secrets.
fn a_generator_is_shown_only_zeros<P: Specified>() {
    let mut inner = shake("requests");
    let rng = &mut infallible(|out| {
        assert!(out.iter().all(|&byte| byte == 0));
        inner.fill_bytes(out);
    });
    let (_, ek) = P::generate_keypair_from_rng(rng);
    sntrup_kem::encapsulate::<P>(ek.as_bytes(), rng).unwrap();
}

#[test]
#[should_panic(expected = "generator")]
fn the_infallible_trait_panics_on_a_stuck_generator() {
    Sntrup761::generate_keypair_from_rng(&mut stuck(&[0x60]));
}

#[test]
fn the_system_generator_fills_each_request_afresh() {
    let [mut first, mut second] = [[0; 5000]; 2];
    SystemRng.try_fill_bytes(&mut first).unwrap();
    SystemRng.try_fill_bytes(&mut second).unwrap();
    assert!(first.chunks(20).zip(second.chunks(20)).all(|(a, b)| a != b));
}

/// Short requests take another path than long ones.
#[test]
fn the_system_generator_sets_and_clears_every_bit_of_a_word() {
    let (mut any, mut all) = ((0, 0), (u32::MAX, u64::MAX));
    for _ in 0..100 {
        let narrow = SystemRng.try_next_u32().unwrap();
        let wide = SystemRng.try_next_u64().unwrap();
        any = (any.0 | narrow, any.1 | wide);
        all = (all.0 & narrow, all.1 & wide);
    }
    assert_eq!((any, all), ((u32::MAX, u64::MAX), (0, 0)));
}

/// A stuck generator that fails in the end, so that a loop with no limit fails its test.
fn bounded(pattern: &[u8]) -> impl TryCryptoRng {
    failing_at(1000, stuck(pattern))
}

fn sizes(log: &[Vec<u8>]) -> Vec<usize> {
    log.iter().map(Vec::len).collect()
}
