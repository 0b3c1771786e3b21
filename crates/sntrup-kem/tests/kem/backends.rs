//! The right back ends run, and those with vectors can share key objects.

use sntrup_kem::{Backend, DecapsulationKey};

use sntrup_tests::backends::all;
use sntrup_tests::generators::shake;
use sntrup_tests::specification::Specified;

#[test]
fn the_fastest_is_the_default() {
    assert_eq!(Backend::detect(), all()[0]);
}

test_each_set!(keys_move_between_vector_back_ends);

/// Keys keep transforms, which must mean the same at every width.
fn keys_move_between_vector_back_ends<P: Specified>() {
    let (rng, mut backends) = (&mut shake("back ends"), all());
    backends.retain(|&backend| backend != Backend::PORTABLE);
    for &maker in &backends {
        let dk = DecapsulationKey::<P>::try_from_rng_on(maker, rng).unwrap();
        for &sender in &backends {
            let (ct, sent) = dk
                .encapsulation_key()
                .encapsulate_secret_on(sender, rng)
                .unwrap();
            for &receiver in &backends {
                let received = dk.decapsulate_secret_on(receiver, &ct).unwrap();
                assert_eq!(received, sent, "{maker}, {sender}, {receiver}");
            }
        }
    }
}
