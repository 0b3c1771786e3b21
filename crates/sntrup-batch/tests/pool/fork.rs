//! Copies of a process never repeat a key, and never hang.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use sntrup_batch::{PoolOptions, PoolStats};

use crate::child::{Split, alone};
use crate::{Fingerprint, Pool, assert_distinct, take, take_many, wait_until};

pub const OPTIONS: PoolOptions = PoolOptions::new().max_batch(4).max_age(Duration::MAX);
const SPLITS: &[Split] = &[
    Split::Fork,
    #[cfg(target_os = "linux")]
    Split::Clone(0),
];

/// Fills a pool, and then takes keys in children, in grandchildren and in the parent.
///
/// `inspect` is given what each descendant finds.
pub fn take_in_a_family(inspect: fn(PoolStats)) {
    for split in SPLITS {
        let pool = Pool::with_options(OPTIONS);
        let descendant = || {
            inspect(pool.stats());
            take_many(&pool, 6)
        };
        let mut keys = Vec::new();
        let mut round = |relative: &dyn Fn() -> Vec<Fingerprint>| {
            // The parent goes on taking from the same stock afterwards.
            pool.warm_up(6).unwrap();
            keys.extend([relative(), relative(), take_many(&pool, 6)].concat());
        };
        round(&|| split.run(descendant));
        // A double fork, where the middle process never touches the pool.
        round(&|| split.run(|| split.run(descendant)));
        // And one where it has a stock of its own.
        round(&|| {
            split.run(|| {
                let before = descendant();
                pool.warm_up(6).unwrap();
                [before, split.run(descendant), take_many(&pool, 6)].concat()
            })
        });
        assert_eq!(keys.len(), 13 * 6);
        assert_distinct(&keys);
    }
}

/// A descendant that noticed the fork starts afresh.
pub fn assert_noticed(stats: PoolStats) {
    assert_eq!(stats, PoolStats::default());
}

#[test]
fn no_key_repeats_in_a_family() {
    alone(|| take_in_a_family(assert_noticed));
}

#[test]
fn a_fork_costs_the_parent_no_keys() {
    alone(|| {
        let pool = Pool::with_options(OPTIONS);
        pool.warm_up(4).unwrap();
        Split::Fork.run(|| take_many(&pool, 4));
        take_many(&pool, 4);
        assert_eq!(pool.stats().misses, 0);
    });
}

#[test]
fn a_child_drops_what_it_inherited_and_starts_its_own_refill() {
    alone(|| {
        let pool = Pool::with_options(OPTIONS);
        let mut inherited = Some((pool.start_refill().unwrap(), pool));
        let mut keys = Split::Fork.run(|| {
            let (refill, pool) = inherited.take().unwrap();
            let own = pool.start_refill().unwrap();
            drop(refill);
            wait_until(|| pool.stats().available == 16);
            let keys = take_many(&pool, 16);
            drop((pool, own));
            keys
        });
        keys.extend(take_many(&inherited.unwrap().1, 16));
        assert_distinct(&keys);
    });
}

#[test]
fn children_forked_during_refills_get_keys_of_their_own() {
    alone(|| {
        let pool = Pool::with_options(OPTIONS);
        let _refill = pool.start_refill().unwrap();
        let done = AtomicBool::new(false);
        // Allocated here, because a raw clone does not release the allocator's locks.
        let mut taken = Vec::with_capacity(1 << 20);
        let mut keys = Vec::new();
        thread::scope(|scope| {
            scope.spawn(|| {
                while !done.load(Ordering::Relaxed) && taken.len() < taken.capacity() {
                    taken.push(take(&pool));
                    // These hold the lock for much of their time.
                    (0..200).for_each(|_| _ = pool.stats());
                }
            });
            wait_until(|| pool.stats().taken > 0);
            for split in SPLITS.repeat(100) {
                keys.extend(split.run(|| take_many(&pool, 2)));
            }
            done.store(true, Ordering::Relaxed);
        });
        assert_eq!(keys.len(), 200 * SPLITS.len());
        assert_distinct(&[keys, taken].concat());
    });
}
