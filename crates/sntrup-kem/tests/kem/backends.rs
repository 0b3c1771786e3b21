//! The right back ends run, and they can share keys.

use sntrup_kem::{Backend, DecapsulationKey};

use sntrup_test_support::backends::all;
use sntrup_test_support::generators::shake;
use sntrup_test_support::specification::Specified;

#[test]
fn the_fastest_is_the_default() {
    assert_eq!(Backend::detect(), all()[0]);
}

test_each_set!(keys_move_between_back_ends);

/// Keys keep transforms, which must mean the same to every back end.
fn keys_move_between_back_ends<P: Specified>() {
    let rng = &mut shake("back ends");
    for maker in all() {
        let dk = DecapsulationKey::<P>::try_from_rng_on(maker, rng).unwrap();
        for sender in all() {
            let (ct, sent) = dk
                .encapsulation_key()
                .encapsulate_secret_on(sender, rng)
                .unwrap();
            for receiver in all() {
                let received = dk.decapsulate_secret_on(receiver, &ct).unwrap();
                assert_eq!(received, sent, "{maker}, {sender}, {receiver}");
            }
        }
    }
}
