//! Real keys under Miri. `scripts/safety/miri` runs these there.

use sntrup_arith::internal::Fastest;
use sntrup_batch::Pool;
use sntrup_kem::internal::{decapsulate_on, encapsulate_on};
use sntrup_kem::{Backend, Sntrup653, SystemRng};

#[test]
fn a_pool_stocks_a_key_and_hands_it_out() {
    let pool = Pool::<Sntrup653>::new();
    pool.warm_up(1).unwrap();
    let key = pool.take_boxed().unwrap();
    assert_ne!(key.encapsulation_key().as_bytes()[..16], [0; 16]);
    assert_eq!((pool.stats().taken, pool.stats().misses), (1, 0));
}

/// Reaches the sort, the codecs, the products and the hash. Making a key would take ten times as long.
#[test]
fn the_portable_back_end_makes_an_exchange() {
    let sk = include_bytes!("../../../tests/released/files/sntrup653.sk");
    let pk = include_bytes!("../../../tests/released/files/sntrup653.pk");
    let sent = encapsulate_on::<Sntrup653, Fastest>(Backend::PORTABLE, pk, &mut SystemRng);
    let (ciphertext, secret) = sent.unwrap();
    let received = decapsulate_on::<Sntrup653, Fastest>(Backend::PORTABLE, sk, &ciphertext);
    assert_eq!(received, Ok(secret));
}
