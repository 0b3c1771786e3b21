//! Sharing a stock between threads.
//!
//! This is all of the pool's locking. A batch is ordered under the lock, made without it, and
//! shelved under it again. The stock keeps no record of orders, so no thread ever waits for
//! another's batch, and one that fails or panics leaves nothing to undo.
//!
//! The tests compile this file a second time, with loom's types as `super::sync`.

use core::sync::atomic::{AtomicBool, Ordering};
use core::time::Duration;
use core::{mem, slice};
use std::sync::{PoisonError, TryLockError};

use sntrup_arith::internal::{Zeroed, guarded};

use super::sync::{Condvar, Mutex, MutexGuard};
use crate::error::Error;
use crate::pool::age::Moment;
use crate::pool::factory::Factory;
use crate::pool::options::PoolOptions;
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

type Locked<'a, F> = MutexGuard<'a, State<<F as Factory>::Key>>;

impl<F: Factory> Store<F> {
    pub fn new(options: PoolOptions, factory: F) -> Self {
        Self {
            factory,
            is_pooled: options.is_pooled(),
            state: Mutex::new(State {
                stock: Stock::new(options),
                alarm: Alarm::Off,
                closed: false,
            }),
            bell: Condvar::new(),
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
        if !self.is_pooled {
            return Ok(());
        }
        let mut state = self.lock();
        state.stock.expire(Moment::now());
        state.stock.expect(n);
        // Counted once, so that takers cannot keep this call going for ever.
        let mut missing = n.saturating_sub(state.stock.available());
        while missing > 0 {
            let order = state.stock.order(missing, Moment::now());
            missing -= order.size;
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
        state.stock.expect(usize::MAX);
        let mut taken = state.stock.stats.taken;
        let mut has_failed = false;

        while !state.closed && !stop.0.load(Ordering::Relaxed) {
            let now = Moment::now();
            state.stock.expire(now);
            if mem::take(&mut has_failed) {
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
        match self.state.try_lock() {
            Ok(mut state) => state.stock.clear(),
            Err(TryLockError::Poisoned(state)) => state.into_inner().stock.clear(),
            Err(TryLockError::WouldBlock) => return false,
        }
        true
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
        state.stock.shelve(batch).map_err(|_| no_memory)?;
        Ok(state)
    }

    /// Generates keys, then takes the lock and counts them.
    fn generate(&self, keys: &mut [F::Key]) -> Result<Locked<'_, F>, Error> {
        let outcome = self.factory.fill(keys);
        let mut state = self.lock();
        let stats = &mut state.stock.stats;
        outcome.inspect_err(|_| stats.failures += 1)?;
        stats.generated += keys.len() as u64;
        stats.batches += 1;
        Ok(state)
    }

    /// No panic can leave a key in two places, so a poisoned lock is still good.
    fn lock(&self) -> Locked<'_, F> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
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
        if is_due {
            self.ring(state);
        }
    }

    /// Releases the lock and wakes the refill threads.
    fn ring(&self, mut state: Locked<'_, F>) {
        state.alarm = Alarm::Off;
        drop(state);
        self.bell.notify_all();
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
