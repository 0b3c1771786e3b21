//! Tests of the pool's parts, with numbers for keys. `tests/pool` tests the whole, with real keys.

#[cfg(all(unix, not(miri)))]
mod inherited_lock;
mod model;
#[cfg(all(unix, not(miri)))]
mod restores;
mod rules;
mod threads;

use core::cell::RefCell;
use core::sync::atomic::{AtomicU64, Ordering};
use core::time::Duration;
use std::boxed::Box;
use std::vec::Vec;

use super::factory::Factory;
use super::options::PoolOptions;
use super::process::Lineage;
use super::store::Store;
use crate::Error;

/// No key expires, however slowly a test runs.
const FOR_EVER: PoolOptions = PoolOptions::new().max_age(Duration::MAX);

/// A key. Zero is blank.
#[derive(Debug)]
struct Number(u64);

sntrup_arith::internal::zeroed!(Number { 0 });

std::thread_local! {
    /// Called with each key that this thread wipes.
    static ON_WIPE: RefCell<Box<dyn FnMut(u64)>> = RefCell::new(Box::new(|_| ()));
}

impl Drop for Number {
    fn drop(&mut self) {
        if self.0 != 0 {
            ON_WIPE.with_borrow_mut(|on_wipe| on_wipe(self.0));
        }
    }
}

/// The keys that `body` wipes, in order of size.
fn wiped_by(body: impl FnOnce()) -> Vec<u64> {
    let (sender, receiver) = std::sync::mpsc::channel();
    let before = ON_WIPE.replace(Box::new(move |key| sender.send(key).unwrap()));
    body();
    ON_WIPE.set(before);
    let mut keys = Vec::from_iter(receiver);
    keys.sort_unstable();
    keys
}

/// Makes the keys 1, 2, 3 and so on.
struct Counter {
    made: AtomicU64,
    /// Ends each batch, and is given its last key. It may block, fail or panic.
    finish: Box<dyn Fn(u64) -> Result<(), Error> + Send + Sync>,
}

impl Counter {
    fn new(finish: impl Fn(u64) -> Result<(), Error> + Send + Sync + 'static) -> Self {
        Self {
            made: AtomicU64::new(0),
            finish: Box::new(finish),
        }
    }
}

impl Default for Counter {
    fn default() -> Self {
        Self::new(|_| Ok(()))
    }
}

impl Factory for Counter {
    type Key = Number;

    fn fill(&self, keys: &mut [Number]) -> Result<(), Error> {
        let mut last = self.made.fetch_add(keys.len() as u64, Ordering::Relaxed);
        for key in keys {
            last += 1;
            key.0 = last;
        }
        (self.finish)(last)
    }
}

fn take(store: &Store<Counter>) -> Result<u64, Error> {
    let mut key = Number(0);
    store.take(&mut key)?;
    Ok(core::mem::take(&mut key.0))
}

/// `scripts/safety/miri` runs this there, where a real key would take too long.
#[test]
fn a_pool_needs_nothing_that_miri_lacks() {
    let lineage = Lineage::<Counter>::new();
    let store = &lineage.local(PoolOptions::new()).unwrap().store;
    let mut key = sntrup_arith::internal::zeroed_box::<Number>().unwrap();
    store.take(&mut key).unwrap();
    store.warm_up(2).unwrap();
    assert_eq!(
        [key.0, take(store).unwrap(), take(store).unwrap()],
        [1, 3, 2]
    );
}
