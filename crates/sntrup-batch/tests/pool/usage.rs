//! What one process sees.

use std::thread;
use std::time::Duration;

use sntrup_batch::{Error, PoolOptions, PoolStats, RefillGuard};
use sntrup_kem::{
    ParameterSet, Sntrup653, Sntrup761, Sntrup857, Sntrup953, Sntrup1013, Sntrup1277, SystemRng,
};

use crate::{Pool, assert_distinct, take, take_many, wait_until};

const OPTIONS: PoolOptions = PoolOptions::new().max_age(Duration::MAX);

fn assert_adds_up(stats: PoolStats) {
    let gone = stats.taken + stats.expired + stats.discarded;
    assert_eq!(stats.generated, stats.available + gone, "{stats:?}");
}

#[test]
fn the_default_pool_is_a_new_one() {
    let pool = Pool::default();
    assert_eq!(pool.stats(), PoolStats::default());
    assert_ne!(pool.take().unwrap(), pool.take().unwrap());
}

#[test]
fn keys_of_every_set_work_however_they_were_made() {
    fn check<P: ParameterSet>() {
        let pool = sntrup_batch::Pool::<P>::with_options(OPTIONS.max_batch(2));
        let use_keys = |n| {
            for _ in 0..n {
                for key in [Box::new(pool.take().unwrap()), pool.take_boxed().unwrap()] {
                    let public = key.encapsulation_key();
                    let (ciphertext, sent) = public.encapsulate_secret(&mut SystemRng).unwrap();
                    assert_eq!(key.decapsulate_secret(&ciphertext).unwrap(), sent);
                }
            }
        };
        // Alone, in fresh memory, in reused memory, and in the background.
        use_keys(4);
        let _refill = pool.start_refill().unwrap();
        wait_until(|| pool.stats().available >= 4);
        use_keys(2);
    }
    check::<Sntrup653>();
    check::<Sntrup761>();
    check::<Sntrup857>();
    check::<Sntrup953>();
    check::<Sntrup1013>();
    check::<Sntrup1277>();
}

#[test]
fn the_first_take_makes_one_key_and_batches_then_grow() {
    let pool = Pool::with_options(OPTIONS);
    assert_eq!(pool.stats(), PoolStats::default());
    take(&pool);
    assert_eq!(pool.stats().generated, 1);

    take_many(&pool, 63);
    let stats = pool.stats();
    assert_eq!(stats.generated, 7 + 2 + 3 + 4 + 6 + 9 + 14 + 21);
    assert_eq!((stats.batches, stats.misses, stats.taken), (14, 14, 64));
    assert_adds_up(stats);
}

#[test]
fn warm_up_tops_the_pool_up() {
    let pool = Pool::with_options(OPTIONS);
    for (n, available) in [(0, 0), (5, 5), (3, 5), (70, 70)] {
        pool.warm_up(n).unwrap();
        assert_eq!(pool.stats().available, available);
    }
    assert_distinct(&take_many(&pool, 70));
    assert_eq!(pool.stats().misses, 0);

    take(&pool);
    assert_eq!(pool.stats().available, 31);
}

#[test]
fn a_huge_warm_up_is_refused_before_any_work() {
    let pool = Pool::new();
    for n in [65_537, usize::MAX] {
        let error = pool.warm_up(n).unwrap_err();
        assert!(matches!(error, Error::TooManyKeys { requested, .. } if requested == n));
        assert_eq!(error.to_string(), format!("cannot hold {n} keys"));
    }
    assert_eq!(pool.stats().generated, 0);
}

#[test]
fn an_unpooled_pool_never_holds_a_key() {
    let unpooled = OPTIONS.unpooled().max_batch(8);
    for options in [unpooled, OPTIONS.max_age(Duration::ZERO)] {
        let pool = Pool::with_options(options);
        let _refill = pool.start_refill().unwrap();
        pool.warm_up(10).unwrap();
        assert_distinct(&take_many(&pool, 5));
        let stats = pool.stats();
        assert_eq!((stats.generated, stats.batches, stats.taken), (5, 5, 5));
    }
}

#[test]
fn odd_batch_sizes_are_clamped() {
    for (max_batch, keys, batches) in [(0, 3, 3), (usize::MAX, 128, 1), (usize::MAX, 129, 2)] {
        let pool = Pool::with_options(OPTIONS.max_batch(max_batch));
        pool.warm_up(keys).unwrap();
        assert_eq!(pool.stats().batches, batches);
    }
}

#[test]
fn expired_keys_are_not_handed_out() {
    let max_age = Duration::from_millis(5);
    let pool = Pool::with_options(OPTIONS.max_age(max_age));
    pool.warm_up(4).unwrap();
    thread::sleep(max_age);
    take(&pool);
    let stats = pool.stats();
    assert!(stats.misses == 1 && stats.expired >= 4, "{stats:?}");
    assert_adds_up(stats);
}

#[test]
fn clear_discards_the_stock() {
    let pool = Pool::with_options(OPTIONS);
    pool.warm_up(4).unwrap();
    pool.clear();
    let stats = pool.stats();
    assert_eq!((stats.available, stats.discarded), (0, 4));
    take(&pool);
    assert_eq!(pool.stats().misses, 1);
}

#[test]
fn background_refill_keeps_a_static_pool_stocked_until_it_is_stopped() {
    static POOL: Pool = Pool::with_options(OPTIONS.max_batch(4));
    let refill = POOL.start_refill().unwrap();
    for _ in 0..3 {
        wait_until(|| POOL.stats().available > 12);
        take_many(&POOL, 12);
    }
    assert_eq!(POOL.stats().misses, 0);

    drop(refill);
    take_many(&POOL, 17);
    assert_ne!(POOL.stats().misses, 0);
}

#[test]
fn threads_never_share_a_key() {
    let pools = [OPTIONS.max_batch(3), OPTIONS].map(Pool::with_options);
    let refills = [pools[0].start_refill(), pools[0].start_refill()].map(Result::unwrap);
    let work = || {
        let mut keys = Vec::new();
        for i in 0..200 {
            let pool = &pools[i % 2];
            match i % 51 {
                17 => pool.clear(),
                34 => pool.warm_up(5).unwrap(),
                _ => assert_adds_up(pool.stats()),
            }
            keys.push(take(pool));
        }
        keys
    };
    let keys = thread::scope(|scope| {
        let threads = [(); 6].map(|()| scope.spawn(work));
        threads.map(|thread| thread.join().unwrap())
    });
    drop(refills);
    assert_distinct(&keys.concat());
    assert_eq!(pools.map(|pool| pool.stats().taken), [600; 2]);
}

#[test]
fn the_types_can_be_shared_between_threads() {
    fn check<T: Send + Sync + Unpin + std::fmt::Debug + 'static>() {}
    check::<(Pool, PoolOptions, PoolStats, RefillGuard)>();
}

#[test]
fn debug_output_names_the_set_and_the_options() {
    let text = format!("{:?}", Pool::with_options(OPTIONS.max_batch(7)));
    assert!(text.contains("sntrup653"), "{text}");
    assert!(text.contains("max_batch: 7"), "{text}");
}
