//! A real key under Miri. `scripts/safety/miri --real-key` runs this there.

use sntrup_batch::Pool;
use sntrup_kem::Sntrup653;

#[test]
fn a_pool_stocks_a_key_and_hands_it_out() {
    let pool = Pool::<Sntrup653>::new();
    pool.warm_up(1).unwrap();
    let key = pool.take_boxed().unwrap();
    assert_ne!(key.encapsulation_key().as_bytes()[..16], [0; 16]);
    assert_eq!((pool.stats().taken, pool.stats().misses), (1, 0));
}
