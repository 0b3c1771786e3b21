//! Sharing a stock between threads.
//!
//! This is all of the pool's locking. A batch is ordered under the lock, made without it, and
//! shelved under it again. No thread ever waits for another's batch.
//!
//! The tests compile this file a second time, with loom's types as `super::sync`.

use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use core::time::Duration;
use core::{mem, slice};
use std::sync::{PoisonError, TryLockError};

use sntrup_arith::internal::{Zeroed, guarded};

use super::sync::{Condvar, Mutex, MutexGuard};
use crate::error::Error;
use crate::pool::age::Moment;
use crate::pool::factory::Factory;
use crate::pool::options::PoolOptions;
use crate::pool::os::Restores;
use crate::pool::stats::PoolStats;
use crate::pool::stock::{Order, Stock};

/// While keys are being taken, a refill thread wakes itself this often. To wake it would cost a
/// taker a system call, which takes longer than all the rest of `take`.
const NAP: Duration = Duration::from_micros(500);

/// How long a refill thread waits after a failure.
const RETRY: Duration = Duration::from_millis(100);

/// Longer waits are cut short, because they overflow some systems' timers.
const LONGEST_SLEEP: Duration = Duration::from_secs(3600);

pub struct Store<F: Factory> {
    factory: F,
    is_pooled: bool,
    state: Mutex<State<F::Key>>,
    /// Only refill threads wait on this.
    bell: Condvar,
    /// The keys that calls of `warm_up` are making, which other such calls need not.
    warming: AtomicUsize,
}

struct State<K: Zeroed> {
    stock: Stock<K>,
    alarm: Alarm,
    /// The pool is gone, so refill threads must end.
    closed: bool,
}

/// What a waiting refill thread wants to be woken for.
#[derive(Clone, Copy)]
enum Alarm {
    Off,
    /// It is napping, and will see anything less urgent by itself.
    LowStock,
    /// It sleeps until keys expire.
    Shortfall,
    /// It sleeps with no keys to watch.
    ShortfallOrKeys,
}

/// Tells one refill thread to end. It is only touched under the lock.
#[derive(Default)]
pub struct StopFlag(AtomicBool);

/// Counts keys until it is dropped, so that a batch that fails or panics is not waited for.
struct OnOrder<'a>(&'a AtomicUsize, usize);

impl<'a> OnOrder<'a> {
    fn count(total: &'a AtomicUsize, keys: usize) -> Self {
        total.fetch_add(keys, Ordering::Relaxed);
        Self(total, keys)
    }
}

impl Drop for OnOrder<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(self.1, Ordering::Relaxed);
    }
}

type Locked<'a, F> = MutexGuard<'a, State<<F as Factory>::Key>>;

impl<F: Factory> Store<F> {
    pub fn new(options: PoolOptions, factory: F) -> Self {
        Self::watching(Restores::watch(), options, factory)
    }

    pub fn watching(restores: Option<Restores>, options: PoolOptions, factory: F) -> Self {
        let stock = Stock::new(options, restores);
        Self {
            factory,
            is_pooled: stock.is_pooled(),
            state: Mutex::new(State {
                stock,
                alarm: Alarm::Off,
                closed: false,
            }),
            bell: Condvar::new(),
            warming: AtomicUsize::new(0),
        }
    }

    /// Replaces `key`, which must be blank, with a new key. The caller is guarded.
    pub fn take(&self, key: &mut F::Key) -> Result<(), Error> {
        let mut state = self.lock();
        let order = state.stock.take(key, Moment::now());
        self.unlock(state);
        order.map_or(Ok(()), |order| {
            self.make_and_take(order, key).map_err(requesting(1))
        })
    }

    pub fn warm_up(&self, n: usize) -> Result<(), Error> {
        if !self.is_pooled || n == 0 {
            return Ok(());
        }
        let mut state = self.lock();
        state.stock.ask_for(n, Moment::now());
        // Counted once, so that takers cannot keep this call going for ever.
        let mut most = n.saturating_sub(state.stock.available());
        loop {
            let coming = state.stock.available() + self.warming.load(Ordering::Relaxed);
            let missing = n.saturating_sub(coming).min(most);
            if missing == 0 {
                break;
            }
            let order = state.stock.order(missing, Moment::now());
            most -= order.size;
            let _on_order = OnOrder::count(&self.warming, order.size);
            self.unlock(state);
            state = self.make(order).map_err(requesting(n))?;
        }
        self.unlock(state);
        Ok(())
    }

    pub fn clear(&self) {
        let mut state = self.lock();
        state.stock.clear();
        self.unlock(state);
    }

    pub fn stats(&self) -> PoolStats {
        let mut state = self.lock();
        state.stock.expire(Moment::now());
        let stats = state.stock.stats;
        self.unlock(state);
        stats
    }

    /// The whole life of a refill thread.
    pub fn refill(&self, stop: &StopFlag) {
        let mut state = self.lock();
        state.stock.ask_for(usize::MAX, Moment::now());
        let mut taken = state.stock.stats.taken;
        let mut has_failed = false;

        while !state.closed && !stop.0.load(Ordering::Relaxed) {
            let now = Moment::now();
            state.stock.expire(now);
            if state.stock.has_waste() {
                self.unlock(state);
                state = self.lock();
            } else if mem::take(&mut has_failed) {
                state = self.wait(state, RETRY);
            } else if let Some(size) = state.stock.shortfall() {
                let order = state.stock.order(size, now);
                self.unlock(state);
                let outcome = self.make(order);
                has_failed = outcome.is_err();
                state = outcome.unwrap_or_else(|_| self.lock());
            } else {
                let is_busy = state.stock.stats.taken != taken;
                taken = state.stock.stats.taken;
                let (alarm, timeout) = match state.stock.next_expiry(now) {
                    _ if is_busy => (Alarm::LowStock, NAP),
                    Some(timeout) => (Alarm::Shortfall, timeout.min(LONGEST_SLEEP)),
                    None => (Alarm::ShortfallOrKeys, LONGEST_SLEEP),
                };
                state.alarm = alarm;
                state = self.wait(state, timeout);
            }
        }
        // Another refill thread may depend on the alarm that this one overwrote.
        self.ring(state);
    }

    /// Makes the call of `refill` that has this flag return, after at most one more batch.
    pub fn stop(&self, stop: &StopFlag) {
        let state = self.lock();
        stop.0.store(true, Ordering::Relaxed);
        self.ring(state);
    }

    /// Wipes the keys and ends every refill thread.
    pub fn close(&self) {
        let mut state = self.lock();
        state.closed = true;
        state.stock.clear();
        self.ring(state);
    }

    /// Wipes the keys of a store that came from another process, without waiting.
    ///
    /// Returns false if the store was locked at the fork. It may then be half changed for ever.
    pub fn try_clear(&self) -> bool {
        let mut state = match self.state.try_lock() {
            Ok(state) => state,
            Err(TryLockError::Poisoned(state)) => state.into_inner(),
            Err(TryLockError::WouldBlock) => return false,
        };
        state.stock.clear();
        drop(state.stock.take_waste());
        true
    }

    #[cfg(test)]
    pub fn while_locked<T>(&self, body: impl FnOnce() -> T) -> T {
        let _state = self.lock();
        body()
    }

    /// Fills an order and keeps one of its keys, so that other takers cannot starve this one.
    fn make_and_take(&self, order: Order<F::Key>, key: &mut F::Key) -> Result<(), Error> {
        let epoch = order.epoch;
        let mut state = match order.into_batch() {
            Some(mut batch) => {
                let mut state = self.generate(batch.keys())?;
                batch.pop(key);
                // Without room for the other keys, this one will do.
                _ = state.stock.shelve(batch);
                state
            }
            None => self.generate(slice::from_mut(key))?,
        };
        // Only once: a stream of clears must not starve this call, and some clear can always come
        // between the last check and the return.
        if state.stock.epoch() != epoch {
            state.stock.stats.discarded += 1;
            self.unlock(state);
            state = self.generate(slice::from_mut(key))?;
        }
        state.stock.stats.taken += 1;
        self.unlock(state);
        Ok(())
    }

    /// Fills an order, then takes the lock and shelves the keys.
    fn make(&self, order: Order<F::Key>) -> Result<Locked<'_, F>, Error> {
        let requested = order.size;
        let no_memory = Error::TooManyKeys { requested };
        let mut batch = order.into_batch().ok_or(no_memory)?;
        let mut state = guarded(|| self.generate(batch.keys()))?;
        if state.stock.shelve(batch).is_err() {
            self.unlock(state);
            return Err(no_memory);
        }
        Ok(state)
    }

    /// Generates keys, then takes the lock and counts them.
    fn generate(&self, keys: &mut [F::Key]) -> Result<Locked<'_, F>, Error> {
        let outcome = self.factory.fill(keys);
        let mut state = self.lock();
        let stats = &mut state.stock.stats;
        if let Err(error) = outcome {
            stats.failures += 1;
            self.unlock(state);
            return Err(error);
        }
        stats.generated += keys.len() as u64;
        stats.batches += 1;
        Ok(state)
    }

    /// No panic can leave a key in two places, so a poisoned lock is still good.
    fn lock(&self) -> Locked<'_, F> {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        state.stock.clear_if_restored();
        state
    }

    /// Releases the lock, and wakes the refill threads if the stock is now as they asked.
    fn unlock(&self, state: Locked<'_, F>) {
        let stock = &state.stock;
        let is_due = match state.alarm {
            Alarm::Off => false,
            Alarm::LowStock => stock.is_low(),
            Alarm::Shortfall => stock.shortfall().is_some(),
            Alarm::ShortfallOrKeys => stock.shortfall().is_some() || stock.available() > 0,
        };
        self.release(state, is_due);
    }

    /// Releases the lock and wakes the refill threads.
    fn ring(&self, state: Locked<'_, F>) {
        self.release(state, true);
    }

    /// Discarded keys are wiped last, so that no other thread waits for that.
    fn release(&self, mut state: Locked<'_, F>, must_ring: bool) {
        let _waste = state.stock.take_waste();
        if must_ring {
            state.alarm = Alarm::Off;
        }
        drop(state);
        if must_ring {
            self.bell.notify_all();
        }
    }

    fn wait<'a>(&self, state: Locked<'a, F>, timeout: Duration) -> Locked<'a, F> {
        let woken = self.bell.wait_timeout(state, timeout);
        woken.unwrap_or_else(PoisonError::into_inner).0
    }
}

/// Makes a lack of memory name what the caller asked for, and not the batch that failed.
fn requesting(requested: usize) -> impl Fn(Error) -> Error {
    move |error| match error {
        Error::TooManyKeys { .. } => Error::TooManyKeys { requested },
        other => other,
    }
}
