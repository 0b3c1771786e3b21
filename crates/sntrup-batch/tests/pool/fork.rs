//! Copies of a process never repeat a key, and never hang.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, process, thread};

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use sntrup_batch::{Error, PoolOptions, PoolStats};

use crate::child::{Split, alone};
use crate::{Fingerprint, Pool, assert_distinct, take, take_many, wait_until};

const OPTIONS: PoolOptions = PoolOptions::new().max_batch(4).max_age(Duration::MAX);
const SPLITS: [Split; 2] = [Split::Fork, Split::Clone(0)];

/// From now on, this process and its children skip `call` and get `-errno` as its result.
fn fake(call: libc::c_long, errno: libc::c_int) {
    let rules = [(call as _, Vec::new())].into();
    let action = SeccompAction::Errno(errno as u32);
    let machine = env::consts::ARCH.try_into().unwrap();
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, action, machine).unwrap();
    seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();
}

/// As under qemu-user: all advice is accepted, and none is followed.
fn ignore_advice() {
    fake(libc::SYS_madvise, 0);
}

fn give_every_process_one_id() {
    fake(libc::SYS_getpid, 0);
    assert_eq!(process::id(), 0);
}

/// Fills a pool, and then takes keys in children, in grandchildren and in the parent.
///
/// `inspect` is given what each descendant finds.
fn take_in_a_family(inspect: fn(PoolStats)) {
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
fn assert_noticed(stats: PoolStats) {
    assert_eq!(stats, PoolStats::default());
}

#[test]
fn no_key_repeats_in_a_family() {
    alone(|| take_in_a_family(assert_noticed));
}

#[test]
fn the_process_id_is_enough_when_advice_is_ignored() {
    alone(|| {
        ignore_advice();
        take_in_a_family(assert_noticed);
    });
}

#[test]
fn the_process_id_is_enough_when_advice_is_refused() {
    alone(|| {
        fake(libc::SYS_madvise, libc::EINVAL);
        take_in_a_family(assert_noticed);
    });
}

#[test]
fn the_wiped_page_is_enough_when_ids_repeat() {
    alone(|| {
        give_every_process_one_id();
        take_in_a_family(assert_noticed);
    });
}

#[test]
fn the_ledger_is_enough_when_the_fork_goes_unnoticed() {
    alone(|| {
        ignore_advice();
        give_every_process_one_id();
        take_in_a_family(|stats| assert_ne!(stats.available, 0, "the fork was noticed"));
    });
}

#[test]
#[ignore = "needs permission to make user and pid namespaces"]
fn no_key_repeats_when_the_kernel_really_reuses_an_id() {
    alone(|| {
        let new_namespace = Split::Clone(libc::CLONE_NEWPID);
        let scenario = || {
            let pool = Pool::with_options(OPTIONS);
            let take_as_init = || {
                assert_eq!(process::id(), 1);
                take_many(&pool, 4)
            };
            pool.warm_up(4).unwrap();
            [new_namespace.run(take_as_init), take_as_init()].concat()
        };
        let as_init = Split::Clone(libc::CLONE_NEWUSER | libc::CLONE_NEWPID);
        assert_distinct(&as_init.run(scenario));
        ignore_advice();
        assert_distinct(&as_init.run(scenario));
    });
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
        assert_eq!(keys.len(), 400);
        assert_distinct(&[keys, taken].concat());
    });
}

#[test]
fn without_protected_memory_keys_are_made_one_at_a_time() {
    alone(|| {
        let (used, unused) = (Pool::with_options(OPTIONS), Pool::with_options(OPTIONS));
        take(&used);
        fake(libc::SYS_madvise, libc::ENOMEM);
        for pool in [&used, &unused] {
            assert_distinct(&take_many(pool, 4));
            assert_eq!(pool.warm_up(3), Err(Error::TooManyKeys { requested: 3 }));
            assert_eq!(pool.stats().available, 0);
        }
    });
}

#[test]
fn a_refused_thread_is_an_error() {
    alone(|| {
        fake(libc::SYS_clone, libc::EAGAIN);
        fake(libc::SYS_clone3, libc::EAGAIN);
        let pool = Pool::new();
        assert_eq!(pool.start_refill().err(), Some(Error::NoThread));
        assert_distinct(&take_many(&pool, 4));
    });
}
