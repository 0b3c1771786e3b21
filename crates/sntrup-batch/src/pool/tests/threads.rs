//! Slow, failing and panicking generators, on real threads.

use core::time::Duration;
use std::boxed::Box;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Instant;
use std::vec::Vec;

use triomphe::Arc;

use super::{Counter, FOR_EVER, take, wiped_by};
use crate::pool::os::ForkMark;
use crate::pool::process::Local;
use crate::pool::store::{StopFlag, Store};
use crate::{Error, PoolOptions, RefillGuard};

/// Only a hung test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

const FAILURE: Error = Error::Kem(sntrup_kem::Error::Generator);

fn local(options: PoolOptions, factory: Counter) -> Arc<Local<Counter>> {
    Arc::new(Local {
        mark: ForkMark::new().unwrap(),
        store: Store::new(options, factory),
    })
}

/// Takes the keys 1 to 7, after which the next take makes a batch of two.
fn take_the_lone_keys(store: &Store<Counter>) {
    assert_eq!(
        [(); 7].map(|()| take(store).unwrap()),
        [1, 2, 3, 4, 5, 6, 7]
    );
}

/// A factory that stops in the batch that ends with key `at`. It says so, and waits to be resumed.
fn pausing(at: u64) -> (Counter, Receiver<()>, Sender<()>) {
    let ((pause, paused), (resume, resumed)) = (channel(), channel());
    let resumed = Mutex::new(resumed);
    let factory = Counter::new(move |last| {
        if last == at {
            pause.send(()).unwrap();
            resumed.lock().unwrap().recv_timeout(PATIENCE).unwrap();
        }
        Ok(())
    });
    (factory, paused, resume)
}

fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "waited in vain");
        thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn nobody_waits_for_a_slow_batch() {
    let (factory, paused, resume) = pausing(9);
    let store = &local(FOR_EVER, factory).store;
    take_the_lone_keys(store);
    thread::scope(|scope| {
        let slow = scope.spawn(|| take(store));
        paused.recv_timeout(PATIENCE).unwrap();
        assert_eq!([(); 2].map(|()| take(store).unwrap()), [11, 10]);
        resume.send(()).unwrap();
        assert_eq!(slow.join().unwrap(), Ok(9));
    });
    assert_eq!(take(store), Ok(8));
}

/// Has `interrupt` come while a lone key is being made, and then while a batch is.
pub(super) fn interrupt_a_take(
    new_store: impl Fn(Counter) -> Store<Counter>,
    interrupt: impl Fn(&Store<Counter>),
) {
    for (earlier, last) in [(0, 1), (7, 9)] {
        let (factory, paused, resume) = pausing(last);
        let store = &new_store(factory);
        (0..earlier).for_each(|_| assert!(take(store).is_ok()));
        thread::scope(|scope| {
            let slow = scope.spawn(|| take(store));
            paused.recv_timeout(PATIENCE).unwrap();
            interrupt(store);
            resume.send(()).unwrap();
            assert_eq!(slow.join().unwrap(), Ok(last + 1));
        });
        let stats = store.stats();
        assert_eq!((stats.available, stats.discarded), (0, last - earlier));
    }
}

#[test]
fn a_take_in_flight_starts_again_after_clear() {
    interrupt_a_take(|factory| Store::new(FOR_EVER, factory), Store::clear);
}

#[test]
fn warm_ups_that_overlap_share_the_work() {
    let (factory, paused, resume) = pausing(32);
    let store = &local(FOR_EVER, factory).store;
    thread::scope(|scope| {
        scope.spawn(|| store.warm_up(2000).unwrap());
        paused.recv_timeout(PATIENCE).unwrap();
        let others = [(); 7].map(|()| scope.spawn(|| store.warm_up(2000).unwrap()));
        others.into_iter().for_each(|other| other.join().unwrap());
        resume.send(()).unwrap();
    });
    let stats = store.stats();
    assert_eq!((stats.available, stats.generated), (2000, 2000));
}

#[test]
fn a_warm_up_that_fails_or_panics_leaves_nothing_on_order() {
    let factory = Counter::new(|last| match last {
        4 => Err(FAILURE),
        8 => panic!("planted"),
        _ => Ok(()),
    });
    let store = &local(FOR_EVER, factory).store;
    assert_eq!(store.warm_up(4), Err(FAILURE));
    assert!(catch_unwind(AssertUnwindSafe(|| store.warm_up(4))).is_err());
    store.warm_up(4).unwrap();
    assert_eq!(store.stats().available, 4);
}

#[test]
fn a_failed_batch_is_wiped_and_the_next_succeeds() {
    let factory = Counter::new(|last| if last <= 13 { Err(FAILURE) } else { Ok(()) });
    let store = &local(FOR_EVER, factory).store;
    let wiped = wiped_by(|| {
        (0..8).for_each(|_| assert_eq!(take(store), Err(FAILURE)));
        assert_eq!(store.warm_up(4), Err(FAILURE));
    });
    assert_eq!(wiped, Vec::from_iter(1..=13));
    let stats = store.stats();
    assert_eq!((stats.failures, stats.generated), (9, 0));
    assert!(take(store).unwrap() > 13);
}

#[test]
fn a_panic_in_the_generator_wipes_its_batch_and_wedges_nothing() {
    let factory = Counter::new(|last| if last == 9 { panic!("planted") } else { Ok(()) });
    let store = &local(FOR_EVER, factory).store;
    take_the_lone_keys(store);
    let wiped = wiped_by(|| assert!(catch_unwind(AssertUnwindSafe(|| take(store))).is_err()));
    assert_eq!(wiped, [8, 9]);
    assert_eq!(take(store), Ok(11));
}

#[test]
fn a_panic_under_the_lock_wedges_nothing() {
    let store = &local(FOR_EVER, Counter::default()).store;
    store.warm_up(1).unwrap();
    let poison = || store.while_locked(|| panic!("planted"));
    assert!(catch_unwind(AssertUnwindSafe(poison)).is_err());
    assert_eq!(take(store), Ok(1));
}

#[test]
fn discarded_keys_are_wiped_with_the_lock_released() {
    let ways: [fn(&Store<Counter>); 6] = [
        Store::clear,
        Store::close,
        |store| _ = store.stats(),
        |store| _ = take(store),
        |store| _ = store.warm_up(1),
        |store| store.refill(&StopFlag::default()),
    ];
    for discard in ways {
        let max_age = Duration::from_millis(1);
        let local = local(PoolOptions::new().max_age(max_age), Counter::default());
        local.store.warm_up(1).unwrap();
        thread::sleep(max_age);

        let ((wiping, wiped), (resume, resumed)) = (channel(), channel());
        let store = &local.store;
        thread::scope(|scope| {
            scope.spawn(move || {
                let mut pause = Some(move || (wiping.send(()), resumed.recv()));
                super::ON_WIPE.set(Box::new(move |_| _ = pause.take().map(|pause| pause())));
                discard(store);
            });
            wiped.recv_timeout(PATIENCE).unwrap();
            let is_unlocked = store.try_clear();
            resume.send(()).unwrap();
            store.close();
            assert!(is_unlocked);
        });
    }
}

#[test]
fn background_refill_recovers_from_a_failure() {
    let factory = Counter::new(|last| if last == 32 { Err(FAILURE) } else { Ok(()) });
    let local = local(FOR_EVER, factory);
    let _refill = RefillGuard::spawn(&local).unwrap();
    wait_until(|| local.store.stats().available == 128);
    assert_eq!(local.store.stats().failures, 1);
}

#[test]
fn takers_and_the_guard_survive_a_panic_in_the_background() {
    let (dying, died) = channel();
    let factory = Counter::new(move |last| {
        if last == 32 {
            dying.send(()).unwrap();
            panic!("planted");
        }
        Ok(())
    });
    let local = local(PoolOptions::new(), factory);
    let refill = RefillGuard::spawn(&local).unwrap();
    died.recv_timeout(PATIENCE).unwrap();
    assert_eq!(take(&local.store), Ok(64));
    drop(refill);
}

#[test]
fn the_guard_waits_for_its_thread() {
    let (factory, paused, resume) = pausing(32);
    let local = local(PoolOptions::new(), factory);
    let refill = RefillGuard::spawn(&local).unwrap();
    paused.recv_timeout(PATIENCE).unwrap();
    resume.send(()).unwrap();
    drop(refill);
    assert_eq!(Arc::strong_count(&local), 1);
}

#[test]
fn the_refill_thread_wipes_expired_keys_unprompted() {
    let (wiping, wiped) = channel();
    let factory = Counter::new(move |_| {
        let wiping = wiping.clone();
        super::ON_WIPE.set(Box::new(move |key| _ = wiping.send(key)));
        Ok(())
    });
    let options = PoolOptions::new().max_age(Duration::from_millis(20));
    let local = local(options, factory);
    let _refill = RefillGuard::spawn(&local).unwrap();
    assert_eq!(wiped.recv_timeout(PATIENCE), Ok(1));
}

#[test]
fn a_refill_thread_with_nothing_to_watch_wakes_for_a_late_batch() {
    let (wiping, wiped) = channel();
    let (slow, paused, resume) = pausing(1);
    let factory = Counter::new(move |last| {
        let wiping = wiping.clone();
        super::ON_WIPE.set(Box::new(move |key| _ = wiping.send(key)));
        (slow.finish)(last)
    });
    let max_age = Duration::from_millis(10);
    let local = local(PoolOptions::new().max_batch(1).max_age(max_age), factory);
    thread::scope(|scope| {
        scope.spawn(|| local.store.warm_up(1).unwrap());
        paused.recv_timeout(PATIENCE).unwrap();

        // Its own keys expire unused, so it makes no more and falls asleep.
        let _refill = RefillGuard::spawn(&local).unwrap();
        wiped.recv_timeout(PATIENCE).unwrap();
        thread::sleep(10 * max_age);

        resume.send(()).unwrap();
        while wiped.recv_timeout(PATIENCE).unwrap() != 1 {}
    });
}

#[test]
#[cfg(target_os = "linux")]
fn an_idle_refill_thread_does_not_poll() {
    use std::fs;

    let (reporting, reported) = channel();
    let factory = Counter::new(move |_| {
        _ = reporting.send(fs::canonicalize("/proc/thread-self/status").unwrap());
        Ok(())
    });
    let local = local(FOR_EVER, factory);
    let _refill = RefillGuard::spawn(&local).unwrap();
    let path = reported.recv_timeout(PATIENCE).unwrap();
    let sleeps = || {
        let status = fs::read_to_string(&path).unwrap();
        let (_, rest) = status.split_once("\nvoluntary_ctxt_switches:").unwrap();
        rest.lines().next().unwrap().trim().parse::<u64>().unwrap()
    };

    wait_until(|| local.store.stats().available == 128);
    let before = sleeps();
    thread::sleep(Duration::from_millis(100));
    // It may not have gone to sleep yet, or may first have had to wait for the lock.
    let slept = sleeps() - before;
    assert!(slept < 10, "it slept {slept} times");
}

#[test]
fn try_clear_wipes_the_keys_unless_the_store_is_locked() {
    let local = local(PoolOptions::new(), Counter::default());
    local.store.warm_up(2).unwrap();
    assert_eq!(wiped_by(|| assert!(local.store.try_clear())), [1, 2]);

    local.store.warm_up(1).unwrap();
    assert!(!local.store.while_locked(|| local.store.try_clear()));
}
