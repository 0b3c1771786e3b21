//! Batches whose `g` are only lightly tested, as the pool and the C library make them.

use rand_core::Rng;
use sntrup_arith::Ring;
use sntrup_arith::internal::{Fastest, append_zeroed, on_stack};
use sntrup_batch::internal::generate_on;
use sntrup_kem::internal::Generation;
use sntrup_kem::rand_core::TryCryptoRng;
use sntrup_kem::{Backend, DecapsulationKey, Sntrup761};
use sntrup_tests::backends;
use sntrup_tests::generators::{bytes, infallible, shake};
use sntrup_tests::specification::Specified;

const KEYS: usize = 11;

fn unrepeatable<P: Specified>(
    backend: Backend,
    rng: &mut impl TryCryptoRng,
) -> Vec<DecapsulationKey<P>> {
    let mut keys = Vec::with_capacity(KEYS);
    let is_done = on_stack(|work: &mut Generation<P>| {
        work.run_unrepeatably(backend, append_zeroed(&mut keys, KEYS), rng)
            .is_ok()
    });
    assert!(is_done);
    keys
}

test_each_set!(the_keys_are_the_usual_ones_if_no_long_factor_divides_a_g);

fn the_keys_are_the_usual_ones_if_no_long_factor_divides_a_g<P: Specified>() {
    let expected = generate_on::<P, Fastest>(Backend::detect(), KEYS, &mut shake("light")).unwrap();
    for backend in backends::all() {
        assert_eq!(
            unrepeatable::<P>(backend, &mut shake("light")),
            expected,
            "{backend}"
        );
    }
}

#[test]
fn a_batch_with_a_g_that_does_not_invert_is_made_again() {
    // No factor is likely for this set, so a `g` of zero passes the light test.
    let (mut stream, mut requests) = (shake("again"), 0..);
    let rng = &mut infallible(|out| {
        stream.fill_bytes(out);
        if requests.next() == Some(3 * 4) {
            out.fill(0x20);
        }
    });
    let keys = unrepeatable::<Sntrup761>(Backend::detect(), rng);

    let rest = &mut shake("again");
    let p = sntrup_arith::Ring761::P;
    bytes(rest, KEYS * (8 * p + p.div_ceil(4)));
    assert_eq!(keys, sntrup_batch::generate(KEYS, rest).unwrap());
}
