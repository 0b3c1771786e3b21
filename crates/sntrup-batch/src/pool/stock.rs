//! The keys of one process, and the rules for when to make and discard them.
//!
//! Nothing here locks, reads a clock or generates, so every rule can be tested by itself.

use core::mem;
use core::time::Duration;
use std::collections::VecDeque;
use std::vec::Vec;

use sntrup_arith::internal::{Zeroed, hand_over};

use super::age::Moment;
use super::demand::Demand;
use super::options::PoolOptions;
use super::os::{Ledger, Restores, Slots};
use super::stats::PoolStats;

/// Background refill keeps up to this many batches, to ride out delays to its thread.
const BATCHES_AHEAD: usize = 4;

pub struct Stock<K: Zeroed> {
    options: PoolOptions,
    /// The age at which keys expire.
    lifetime: Duration,
    /// In the order that they were shelved, and none of them empty.
    batches: VecDeque<Batch<K>>,
    /// Used-up batches. Their memory is reused, because fresh pages are slow.
    spares: VecDeque<Batch<K>>,
    /// Batches to wipe and free once the lock is released, since that can take long.
    waste: Vec<Batch<K>>,
    demand: Demand,
    /// Counts the calls of `clear`, to recognise batches that were ordered before one.
    epoch: u64,
    /// Opened before the first batch, so that a program that takes one key does not pay for it.
    ledger: Option<Ledger>,
    restores: Restores,
    pub stats: PoolStats,
}

/// The keys that a thread is to make, once it has released the lock.
pub struct Order<K: Zeroed> {
    pub size: usize,
    pub epoch: u64,
    placed: Moment,
    /// How many slots to map. `None` allows a lone key, but no batch.
    capacity: Option<usize>,
    spare: Option<Slots<K>>,
}

/// Keys that were made together. They stay where they were made until they are taken.
pub struct Batch<K: Zeroed> {
    /// The first `len` hold keys, and the rest are blank.
    slots: Slots<K>,
    len: usize,
    epoch: u64,
    born: Moment,
}

impl<K: Zeroed> Stock<K> {
    /// Without `restores`, a restore that the system announces would be missed, so nothing is stocked.
    pub fn new(options: PoolOptions, restores: Option<Restores>) -> Self {
        let options = match restores {
            Some(_) => options,
            None => options.unpooled(),
        };
        let most_keys = usize::from(options.is_pooled()) * BATCHES_AHEAD * options.max_batch;
        Self {
            options,
            lifetime: options.lifetime(false),
            batches: VecDeque::new(),
            spares: VecDeque::new(),
            waste: Vec::new(),
            demand: Demand::up_to(most_keys),
            epoch: 0,
            ledger: None,
            restores: restores.unwrap_or(Restores::UNWATCHED),
            stats: PoolStats::default(),
        }
    }

    pub fn is_pooled(&self) -> bool {
        self.options.is_pooled()
    }

    pub fn available(&self) -> usize {
        self.stats.available as usize
    }

    pub fn epoch(&self) -> u64 {
        self.epoch
    }

    /// Moves a key over `blank`. If there is none, returns the order that the caller must fill.
    pub fn take(&mut self, blank: &mut K, now: Moment) -> Option<Order<K>> {
        self.expire(now);
        if !self.batches.is_empty() && !self.ledger.as_mut().is_some_and(Ledger::claim) {
            self.clear();
        }
        self.demand.count_take(now);

        let Some(batch) = self.batches.front_mut() else {
            self.stats.misses += 1;
            return Some(match self.demand.batch().min(self.options.max_batch) {
                0 | 1 => self.order_lone_key(now),
                size => self.order(size, now),
            });
        };
        batch.pop(blank);
        if batch.len == 0 {
            let used_up = self.batches.pop_front();
            if self.spares.try_reserve(1).is_ok() {
                self.spares.extend(used_up);
            }
        }
        self.stats.available -= 1;
        self.stats.taken += 1;
        None
    }

    /// The program wants `keys` made ahead. From now on, keys last as long as a stock's do.
    pub fn ask_for(&mut self, keys: usize, now: Moment) {
        self.expire(now);
        self.lifetime = self.options.lifetime(true);
        self.demand.expect(keys, now);
    }

    /// Orders one batch, as near to `size` as the options allow.
    pub fn order(&mut self, size: usize, now: Moment) -> Order<K> {
        self.ledger = self.ledger.take().or_else(Ledger::new);
        Order {
            size: size.clamp(1, self.options.max_batch),
            capacity: self.ledger.is_some().then_some(self.options.max_batch),
            spare: self.spares.pop_back().map(|batch| batch.slots),
            ..self.order_lone_key(now)
        }
    }

    fn order_lone_key(&self, now: Moment) -> Order<K> {
        Order {
            size: 1,
            epoch: self.epoch,
            placed: now,
            capacity: None,
            spare: None,
        }
    }

    /// The size of the batch that background refill should make now, if any.
    pub fn shortfall(&self) -> Option<usize> {
        let wanted = self.demand.stock();
        // At most half, so that there are keys to take while the batch is made.
        let size = (wanted / 2).clamp(1, self.options.max_batch);
        (self.available() + size <= wanted).then_some(size)
    }

    /// Whether takers will soon find nothing.
    pub fn is_low(&self) -> bool {
        self.available() * BATCHES_AHEAD < self.demand.stock()
    }

    /// Adds a finished batch, unless `clear` was called after it was ordered, or there is no room.
    pub fn shelve(&mut self, batch: Batch<K>) -> Result<(), alloc::collections::TryReserveError> {
        let room = self.batches.try_reserve(1);
        if batch.epoch == self.epoch && room.is_ok() {
            self.stats.available += batch.len as u64;
            self.batches.push_back(batch);
        } else {
            self.stats.discarded += batch.len as u64;
            self.throw_away(batch);
        }
        room
    }

    /// Discards the batches that are too old, used up or not, and lets the demand fade.
    pub fn expire(&mut self, now: Moment) {
        let lifetime = self.lifetime;
        let is_old = |batch: &mut Batch<K>| now.since(batch.born) >= lifetime;
        while let Some(batch) = self.batches.pop_front_if(is_old) {
            self.stats.available -= batch.len as u64;
            self.stats.expired += batch.len as u64;
            self.throw_away(batch);
        }
        while let Some(spare) = self.spares.pop_front_if(is_old) {
            self.throw_away(spare);
        }
        self.demand.fade(now, lifetime);
    }

    /// How long until `expire` next has keys to discard.
    pub fn next_expiry(&self, now: Moment) -> Option<Duration> {
        let age = now.since(self.batches.front()?.born);
        Some(self.lifetime.saturating_sub(age))
    }

    /// Discards every batch, and cancels every order.
    pub fn clear(&mut self) {
        self.epoch += 1;
        self.stats.discarded += mem::take(&mut self.stats.available);
        let (batches, spares) = (mem::take(&mut self.batches), mem::take(&mut self.spares));
        for batch in batches.into_iter().chain(spares) {
            self.throw_away(batch);
        }
    }

    /// Every copy of a restored machine has the same keys.
    pub fn clear_if_restored(&mut self) {
        if self.restores.happened() {
            self.clear();
        }
    }

    /// With no room in the waste, the batch is wiped here.
    fn throw_away(&mut self, batch: Batch<K>) {
        if self.waste.try_reserve(1).is_ok() {
            self.waste.push(batch);
        }
    }

    pub fn has_waste(&self) -> bool {
        !self.waste.is_empty()
    }

    /// The discarded batches. Dropping them wipes their keys.
    pub fn take_waste(&mut self) -> Vec<Batch<K>> {
        mem::take(&mut self.waste)
    }
}

impl<K: Zeroed> Order<K> {
    #[cfg(test)]
    pub fn reuses_memory(&self) -> bool {
        self.spare.is_some()
    }

    /// A batch of blanks to generate into, or `None` for a lone key or if there is no memory.
    pub fn into_batch(self) -> Option<Batch<K>> {
        let mut slots = self.spare.or_else(|| Slots::new(self.capacity?))?;
        slots.extend_to(self.size);
        Some(Batch {
            slots,
            len: self.size,
            epoch: self.epoch,
            born: self.placed,
        })
    }
}

impl<K: Zeroed> Batch<K> {
    pub fn keys(&mut self) -> &mut [K] {
        &mut self.slots.as_mut_slice()[..self.len]
    }

    /// Moves the last key over `blank`, and wipes its slot.
    pub fn pop(&mut self, blank: &mut K) {
        self.len -= 1;
        hand_over(&mut self.slots.as_mut_slice()[self.len], blank);
    }
}
