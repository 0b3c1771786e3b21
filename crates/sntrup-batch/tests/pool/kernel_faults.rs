//! The pool on a Linux kernel that refuses calls, ignores them, reuses ids or announces restores.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::{env, process};

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use sntrup_batch::Error;
use sntrup_kem::{Sntrup653, SystemRng};

use crate::child::{Split, alone};
use crate::fork::{OPTIONS, assert_noticed, take_in_a_family};
use crate::{Pool, assert_distinct, take, take_many};

/// From now on, this process and its children skip `call` and get `-errno` as its result.
fn fake(call: libc::c_long, errno: libc::c_int) {
    intercept(call, SeccompAction::Errno(errno as u32));
}

fn intercept(call: libc::c_long, action: SeccompAction) {
    let rules = [(call as _, Vec::new())].into();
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
fn without_protected_memory_keys_are_made_one_at_a_time() {
    alone(|| {
        let (used, unused) = (Pool::with_options(OPTIONS), Pool::with_options(OPTIONS));
        take(&used);
        fake(libc::SYS_madvise, libc::ENOMEM);
        for pool in [&used, &unused] {
            assert_distinct(&take_many(pool, 4));
            assert!(matches!(
                pool.warm_up(3),
                Err(Error::TooManyKeys { requested: 3, .. })
            ));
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

#[test]
fn a_failure_of_the_systems_generator_is_an_error() {
    alone(|| {
        let (pool, failure) = (Pool::new(), Error::Kem(sntrup_kem::Error::Generator));
        take(&pool);
        fake(libc::SYS_getrandom, libc::EIO);
        assert_eq!(pool.warm_up(4), Err(failure));
        assert_eq!(pool.take_boxed().err(), Some(failure));
    });
}

#[test]
fn the_random_device_is_open_before_a_refill_thread_starts() {
    alone(|| {
        fake(libc::SYS_getrandom, libc::ENOSYS);
        fake(libc::SYS_clone, libc::EAGAIN);
        fake(libc::SYS_clone3, libc::EAGAIN);
        let is_open = || {
            let files = fs::read_dir("/proc/self/fd").unwrap();
            let mut paths = files.flat_map(|file| fs::read_link(file?.path()));
            paths.any(|path| path.ends_with("urandom"))
        };
        assert!(!is_open());
        assert_eq!(Pool::new().start_refill().err(), Some(Error::NoThread));
        assert!(is_open());
    });
}

#[test]
fn a_large_batch_gives_the_kernel_no_advice() {
    alone(|| {
        // A child, since the test harness gives some when a thread ends.
        Split::Fork.run(|| {
            intercept(libc::SYS_madvise, SeccompAction::KillProcess);
            std::mem::forget(sntrup_batch::generate::<Sntrup653>(600, &mut SystemRng).unwrap());
            Vec::new()
        });
    });
}

#[test]
#[ignore = "needs a /dev of its own, which scripts/safety/snapshots gives it"]
fn a_restore_that_the_system_announces_discards_the_stock() {
    let device = File::options().write(true).open("/dev/sysgenid").unwrap();
    assert!(device.metadata().unwrap().is_file(), "this one is real");
    let pool = Pool::with_options(OPTIONS);
    for restores in 1..3_u32 {
        pool.warm_up(4).unwrap();
        device.write_all_at(&restores.to_ne_bytes(), 0).unwrap();
        take(&pool);
        let stats = pool.stats();
        assert_eq!(
            [stats.misses, stats.discarded],
            [1, 4].map(|n| n * u64::from(restores))
        );
    }
}
