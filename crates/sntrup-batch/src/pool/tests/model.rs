//! The real `store.rs`, under the schedules that loom can find.
//!
//! Loom's timed waits never time out, so nothing here can rely on a nap ending.

#[expect(clippy::duplicate_mod, reason = "the same code, on loom's lock")]
#[expect(dead_code, reason = "a hook for other tests")]
#[path = "../store.rs"]
mod store;

use core::sync::atomic::Ordering::SeqCst;
use core::time::Duration;
use std::collections::HashSet;
use std::sync::Arc;
use std::vec::Vec;

use loom::sync::atomic::AtomicU64;
use loom::{sync, thread};

use self::store::{StopFlag, Store};
use crate::pool::factory::Factory;
use crate::{Error, PoolOptions};

/// Makes the keys 1, 2, 3 and so on, but fails a batch that includes `bad`.
struct Counter {
    made: Arc<AtomicU64>,
    bad: u64,
}

impl Factory for Counter {
    type Key = u64;

    fn fill(&self, keys: &mut [u64]) -> Result<(), Error> {
        let first = self.made.fetch_add(keys.len() as u64, SeqCst) + 1;
        keys.iter_mut().zip(first..).for_each(|(key, n)| *key = n);
        if keys.contains(&self.bad) {
            return Err(sntrup_kem::Error::Generator.into());
        }
        Ok(())
    }
}

#[derive(Clone)]
struct Model {
    store: Arc<Store<Counter>>,
    made: Arc<AtomicU64>,
}

impl Model {
    /// Runs `scenario` under every schedule with up to three preemptions, or as many as
    /// `LOOM_MAX_PREEMPTIONS` says. The counts must add up after each.
    fn check(max_batch: usize, bad: u64, scenario: fn(&Self)) {
        let mut builder = loom::model::Builder::new();
        builder.preemption_bound.get_or_insert(3);
        builder.check(move || {
            let options = PoolOptions::new().max_batch(max_batch);
            let made = Arc::new(AtomicU64::new(0));
            let factory = Counter {
                made: Arc::clone(&made),
                bad,
            };
            let store = Arc::new(Store::new(options.max_age(Duration::MAX), factory));
            let model = Self { store, made };
            scenario(&model);

            let stats = model.store.stats();
            assert_eq!(
                stats.generated,
                stats.available + stats.taken + stats.discarded
            );
        });
    }

    fn spawn<T: 'static>(&self, body: impl FnOnce(&Self) -> T + 'static) -> thread::JoinHandle<T> {
        let model = self.clone();
        thread::spawn(move || body(&model))
    }

    /// Starts a refill thread, and returns what stops and joins it.
    fn start_refill(&self) -> impl FnOnce() {
        let stop = Arc::new(StopFlag::default());
        let flag = Arc::clone(&stop);
        let thread = self.spawn(move |model| model.store.refill(&flag));
        move || {
            self.store.stop(&stop);
            thread.join().unwrap();
        }
    }

    fn try_take(&self) -> Option<u64> {
        let mut key = 0;
        self.store.take(&mut key).ok().map(|()| key)
    }

    fn take(&self) -> u64 {
        self.try_take().unwrap()
    }

    /// After these, takes make batches.
    fn take_the_lone_keys(&self) {
        (0..7).for_each(|_| _ = self.take());
    }

    /// Loom fails a schedule in which this never ends.
    fn wait_until_made(&self, keys: u64) {
        while self.made.load(SeqCst) < keys {
            thread::yield_now();
        }
    }
}

const NO_FAILURE: u64 = u64::MAX;

fn assert_distinct(keys: &[u64]) {
    let distinct: HashSet<_> = keys.iter().filter(|&&key| key != 0).collect();
    assert_eq!(distinct.len(), keys.len(), "{keys:?}");
}

#[test]
fn takers_never_share_a_key() {
    Model::check(2, NO_FAILURE, |model| {
        model.take_the_lone_keys();
        let others = [(); 2].map(|()| model.spawn(Model::take));
        let mut keys = std::vec![model.take(), model.take()];
        keys.extend(others.map(|other| other.join().unwrap()));
        assert_distinct(&keys);
    });
}

#[test]
fn takers_and_background_refill_never_share_a_key() {
    Model::check(1, NO_FAILURE, |model| {
        let stop = model.start_refill();
        let other = model.spawn(Model::take);
        let keys = [model.take(), other.join().unwrap()];
        stop();
        assert_distinct(&keys);
    });
}

#[test]
fn no_key_from_before_a_clear_is_taken_after_it() {
    let makers: [fn(&Model); 2] = [
        |model| {
            model.take_the_lone_keys();
            clear_during(model, |model| _ = [model.take(), model.take()]);
        },
        |model| clear_during(model, |model| model.store.warm_up(3).unwrap()),
    ];
    for scenario in makers {
        Model::check(2, NO_FAILURE, scenario);
    }
    Model::check(2, NO_FAILURE, |model| {
        let stop = model.start_refill();
        clear_during(model, |_| ());
        stop();
    });
}

fn clear_during(model: &Model, work: fn(&Model)) {
    let worker = model.spawn(work);
    // A write, so that loom tries it on both sides of each batch.
    let stale = model.made.fetch_add(0, SeqCst);
    model.store.clear();
    assert!(model.take() > stale);
    worker.join().unwrap();
    assert!(model.take() > stale);
}

#[test]
fn two_warm_ups_make_one_stock() {
    Model::check(2, NO_FAILURE, |model| {
        let other = model.spawn(|model| model.store.warm_up(5).unwrap());
        model.store.warm_up(5).unwrap();
        other.join().unwrap();
        assert_eq!(model.store.stats().available, 5);
    });
}

#[test]
fn a_failure_reaches_one_taker_and_none_of_its_keys_is_taken() {
    Model::check(2, 8, |model| {
        model.take_the_lone_keys();
        let other = model.spawn(|model| [model.try_take(), model.try_take()]);
        let results = [[model.try_take(), model.try_take()], other.join().unwrap()];
        let keys = Vec::from_iter(results.into_iter().flatten().flatten());
        assert_distinct(&keys);
        assert!(keys.len() == 3 && !keys.contains(&8), "{keys:?}");
    });
}

#[test]
fn a_refill_thread_stops_whatever_it_is_doing() {
    // Making keys, asleep with a full stock, or waiting to retry.
    for bad in [NO_FAILURE, 2] {
        Model::check(1, bad, |model| model.start_refill()());
    }
}

#[test]
fn closing_ends_refill_and_leaves_no_keys() {
    Model::check(1, NO_FAILURE, |model| {
        let thread = model.spawn(|model| model.store.refill(&StopFlag::default()));
        model.store.close();
        thread.join().unwrap();
        assert_eq!(model.store.stats().available, 0);
        assert!(model.store.try_clear());
    });
}

#[test]
fn a_sleeping_refill_thread_is_woken_for_an_empty_stock() {
    Model::check(1, NO_FAILURE, |model| {
        model.store.warm_up(4).unwrap();
        let stop = model.start_refill();
        // Enough to wake it from its sleep, and then to empty the stock during its nap.
        (0..5).for_each(|_| _ = model.take());
        model.wait_until_made(6);
        stop();
    });
}

#[test]
fn one_refill_thread_carries_on_when_another_stops() {
    Model::check(1, NO_FAILURE, |model| {
        model.store.warm_up(4).unwrap();
        let (stop_first, stop_second) = (model.start_refill(), model.start_refill());
        stop_first();
        model.store.clear();
        model.wait_until_made(5);
        stop_second();
    });
}
