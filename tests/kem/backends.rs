//! The right back ends run, and they can share keys.

use sntrup_kem::{Backend, DecapsulationKey};

use crate::generators::shake;
use crate::specification::Specified;

/// The back ends for tests that take many rounds. `SNTRUP_EMULATED` leaves only the fastest.
pub fn for_long_runs() -> Vec<Backend> {
    let mut backends = all();
    if std::env::var_os("SNTRUP_EMULATED").is_some() {
        backends.truncate(1);
    }
    backends
}

/// Every back end, fastest first, after checking that none that this CPU should have is missing.
pub fn all() -> Vec<Backend> {
    let expected = [
        #[cfg(target_arch = "x86_64")]
        is_x86_feature_detected!("avx2").then_some("avx2"),
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        Some("neon"),
        Some("portable"),
    ];
    let backends: Vec<_> = Backend::available().collect();
    let names: Vec<_> = backends.iter().map(|backend| backend.name()).collect();
    assert_eq!(names, Vec::from_iter(expected.into_iter().flatten()));
    backends
}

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
