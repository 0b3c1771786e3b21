use std::time::Duration;

use sntrup_batch::{Error, Pool, PoolOptions, PoolStats, RefillGuard};
use sntrup_kem::{DecapsulationKey, Sntrup761, SystemRng};

const OPTIONS: PoolOptions = PoolOptions::new().max_batch(4).max_age(Duration::MAX);
static POOL: Pool<Sntrup761> = Pool::with_options(OPTIONS);
static UNPOOLED: Pool<Sntrup761> = Pool::with_options(OPTIONS.unpooled());

#[test]
fn batches_and_pools() -> Result<(), Error> {
    crate::is_plain::<(Pool<Sntrup761>, PoolOptions, PoolStats, RefillGuard, Error)>();
    let keys: Vec<DecapsulationKey<Sntrup761>> = sntrup_batch::generate(3, &mut SystemRng)?;
    assert_eq!(keys.len(), 3);
    let too_many = sntrup_batch::generate::<Sntrup761>(usize::MAX, &mut SystemRng);
    assert!(matches!(
        too_many,
        Err(Error::TooManyKeys {
            requested: usize::MAX,
            ..
        })
    ));

    POOL.warm_up(4)?;
    assert_ne!(POOL.take()?, *POOL.take_boxed()?);
    POOL.clear();
    let PoolStats {
        available,
        taken,
        generated,
        discarded,
        expired,
        batches,
        misses,
        failures,
        ..
    } = POOL.stats();
    assert_eq!(
        [
            available, taken, generated, discarded, expired, batches, misses, failures
        ],
        [0, 2, 4, 2, 0, 1, 0, 0]
    );
    drop(POOL.start_refill()?);

    assert_ne!(UNPOOLED.take()?, Pool::default().take()?);
    assert_eq!(
        (UNPOOLED.stats().available, Pool::<Sntrup761>::new().stats()),
        (0, PoolStats::default())
    );
    Ok(())
}
