//! Which pool gives up a key, and when. The counts are global, so this test has its own process.

use rustls::crypto::SupportedKxGroup;
use rustls_sntrup::sntrup_batch::{Pool, PoolOptions};
use rustls_sntrup::sntrup_kem::Sntrup761;
use rustls_sntrup::*;

static OWN_POOL: Pool<Sntrup761> = Pool::with_options(PoolOptions::new().unpooled());
static OWN_GROUP: &dyn SupportedKxGroup = &Group::pure(0xFEA0, &OWN_POOL);

#[test]
fn a_client_takes_one_key_from_its_groups_pool_and_a_server_takes_none() {
    let taken = || {
        let stats = [
            pools::SNTRUP653.stats(),
            pools::SNTRUP761.stats(),
            pools::SNTRUP857.stats(),
            pools::SNTRUP953.stats(),
            pools::SNTRUP1013.stats(),
            pools::SNTRUP1277.stats(),
            OWN_POOL.stats(),
        ];
        stats.map(|stats| stats.taken)
    };
    let mut expected = [0; 7];
    for (group, pool) in [
        (SNTRUP653, 0),
        (SNTRUP761, 1),
        (aws_lc_rs::X25519_SNTRUP761, 1),
        (ring::X25519_SNTRUP761, 1),
        (SNTRUP857, 2),
        (aws_lc_rs::X25519_SNTRUP857, 2),
        (ring::X25519_SNTRUP857, 2),
        (SNTRUP953, 3),
        (SNTRUP1013, 4),
        (SNTRUP1277, 5),
        (OWN_GROUP, 6),
    ] {
        let offer = group.start().unwrap();
        let answer = group.start_and_complete(offer.pub_key()).unwrap();
        offer.complete(&answer.pub_key).unwrap();
        expected[pool] += 1;
        assert_eq!(taken(), expected, "{group:?}");
    }
}
