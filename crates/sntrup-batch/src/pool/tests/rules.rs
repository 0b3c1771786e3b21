//! Batch sizes, expiry and wiping, on one thread and with made-up times.

use core::iter::{once, repeat_n};
use core::time::Duration;
use std::vec::Vec;

use super::{Counter, Number, wiped_by};
use crate::pool::age::Moment;
use crate::pool::factory::Factory;
use crate::pool::os::{Restores, Slots};
use crate::pool::stock::{Order, Stock};
use crate::{PoolOptions, PoolStats};

const MINUTE: Duration = Duration::from_secs(60);
const QUIET: Duration = Duration::from_millis(100);
const INSTANT: Duration = Duration::from_micros(1);
const FOR_A_MINUTE: PoolOptions = PoolOptions::new().max_age(MINUTE);

struct Shop {
    stock: Stock<Number>,
    factory: Counter,
    now: Moment,
}

impl Shop {
    fn new(options: PoolOptions) -> Self {
        Self {
            stock: Stock::new(options, Some(Restores::UNWATCHED)),
            factory: Counter::default(),
            now: Moment::now(),
        }
    }

    fn pass(&mut self, time: Duration) {
        self.now.monotonic += time;
        self.now.wall += time;
    }

    fn fill(&mut self, order: Order<Number>) {
        let mut batch = order.into_batch().unwrap();
        self.factory.fill(batch.keys()).unwrap();
        self.stock.shelve(batch).unwrap();
        self.stock.take_waste();
    }

    fn add(&mut self, size: usize) {
        let order = self.stock.order(size, self.now);
        self.fill(order);
    }

    /// Takes `n` keys, and returns the sizes of the batches that this needed.
    fn take(&mut self, n: usize) -> Vec<usize> {
        let mut sizes = Vec::new();
        for _ in 0..n {
            if let Some(mut order) = self.stock.take(&mut Number(0), self.now) {
                sizes.push(order.size);
                // The taker keeps one.
                order.size -= 1;
                if order.size > 0 {
                    self.fill(order);
                }
            }
        }
        sizes
    }

    /// Takes a key after each pause. Returns the most that they had cost, on average, at any point.
    fn worst_cost(&mut self, pauses: impl IntoIterator<Item = Duration>) -> f64 {
        let (mut stats, mut worst) = (PoolStats::default(), 0_f64);
        for pause in pauses {
            self.pass(pause);
            for size in self.take(1) {
                stats.batches += 1;
                stats.generated += size as u64;
            }
            stats.taken += 1;
            worst = worst.max(stats.cost_per_key().unwrap());
            self.stock.take_waste();
        }
        worst
    }

    fn expire(&mut self) -> Vec<u64> {
        self.stock.expire(self.now);
        wiped_by(|| drop(self.stock.take_waste()))
    }

    /// Does what a refill thread would, and returns the sizes of its batches.
    fn refill(&mut self) -> Vec<usize> {
        let mut sizes = Vec::new();
        while let Some(size) = self.stock.shortfall() {
            sizes.push(size);
            self.add(size);
        }
        sizes
    }
}

#[test]
fn batches_grow_up_to_the_limit() {
    let mut shop = Shop::new(PoolOptions::new().max_batch(20));
    assert_eq!(
        shop.take(85),
        [1, 1, 1, 1, 1, 1, 1, 2, 3, 4, 6, 9, 14, 20, 20]
    );
}

#[test]
fn no_key_outlasts_100_ms_of_quiet_unless_a_stock_was_asked_for() {
    for takes in 1..200 {
        let mut shop = Shop::new(PoolOptions::new());
        shop.take(takes);
        shop.pass(QUIET);
        // Whether or not the burst ended on a batch's end, the next key is made alone.
        assert_eq!(shop.take(1), [1], "after {takes} takes");
    }
}

#[test]
fn a_stock_lasts_for_a_minute_unless_an_age_was_set() {
    let short = Duration::from_millis(7);
    for (options, lifetime) in [
        (PoolOptions::new(), MINUTE),
        (PoolOptions::new().max_age(short), short),
    ] {
        let mut shop = Shop::new(options);
        shop.stock.ask_for(2, shop.now);
        shop.add(2);
        shop.pass(lifetime - INSTANT);
        assert_eq!(shop.expire(), []);
        shop.pass(INSTANT);
        assert_eq!(shop.expire(), [1, 2]);
    }
}

#[test]
fn asking_for_a_stock_revives_no_key() {
    let mut shop = Shop::new(PoolOptions::new());
    shop.add(2);
    shop.pass(QUIET);
    shop.stock.ask_for(2, shop.now);
    assert_eq!(shop.stock.available(), 0);
}

#[test]
fn a_steady_load_lets_no_key_expire() {
    for rate in (1..75).chain(76..150).chain([300, 1000, 10_000]) {
        let mut shop = Shop::new(PoolOptions::new());
        shop.worst_cost(repeat_n(Duration::from_secs(1) / rate, 1000));
        let PoolStats {
            expired, misses, ..
        } = shop.stock.stats;
        assert_eq!(expired, 0, "at {rate} a second");
        assert_eq!(misses < 1000, rate > 75, "at {rate} a second");
    }
}

#[test]
fn bursts_waste_little_wherever_they_end() {
    for pause in [10, 30, 50, 70, 90, 99, 100, 1000].map(Duration::from_millis) {
        for burst in 1..70 {
            let bursts = (0..8).flat_map(|_| once(pause).chain(repeat_n(INSTANT, burst - 1)));
            let cost = Shop::new(PoolOptions::new()).worst_cost(bursts);
            assert!(cost < 1.09, "{cost} for {burst} takes every {pause:?}");
        }
    }
}

#[test]
fn batches_shrink_with_the_load() {
    let mut shop = Shop::new(PoolOptions::new());
    shop.take(10_000);
    shop.worst_cost(repeat_n(QUIET / 2, 10));
    let expired = shop.stock.stats.expired;
    assert_eq!(shop.worst_cost(repeat_n(QUIET / 2, 10)), 1.);
    assert_eq!(shop.stock.stats.expired, expired);
}

#[test]
fn the_cost_per_key_counts_batches_and_waste() {
    let cost = |batches, generated, taken| {
        let stats = PoolStats {
            batches,
            generated,
            taken,
            ..PoolStats::default()
        };
        stats.cost_per_key()
    };
    assert_eq!(cost(4, 128, 0), None);
    assert_eq!(cost(5, 5, 5), Some(1.));
    assert_eq!(cost(1, 5, 5), Some(0.4));
    assert_eq!(cost(4, 128, 1), Some(35.));
}

#[test]
fn a_key_is_wiped_at_its_maximum_age_and_not_before() {
    let mut shop = Shop::new(FOR_A_MINUTE);
    shop.add(2);
    shop.pass(MINUTE / 4);
    shop.add(3);
    assert_eq!(shop.stock.next_expiry(shop.now), Some(MINUTE * 3 / 4));

    shop.pass(MINUTE * 3 / 4 - INSTANT);
    assert_eq!(shop.expire(), []);
    shop.pass(INSTANT);
    assert_eq!(shop.expire(), [1, 2]);
    assert_eq!((shop.stock.available(), shop.stock.stats.expired), (3, 2));
}

#[test]
fn age_counts_from_the_order() {
    let mut shop = Shop::new(FOR_A_MINUTE);
    let order = shop.stock.order(2, shop.now);
    shop.pass(MINUTE);
    shop.fill(order);
    assert_eq!(shop.expire(), [1, 2]);
}

#[test]
fn keys_age_while_the_machine_is_suspended() {
    let mut shop = Shop::new(FOR_A_MINUTE);
    shop.add(2);
    shop.now.wall += MINUTE;
    assert_eq!(shop.expire(), [1, 2]);
}

#[test]
fn keys_age_when_the_clock_is_set_back() {
    let mut shop = Shop::new(FOR_A_MINUTE);
    shop.add(2);
    shop.now.monotonic += MINUTE;
    shop.now.wall -= 60 * MINUTE;
    assert_eq!(shop.expire(), [1, 2]);
}

#[test]
fn a_taken_key_is_no_longer_in_the_stock() {
    let mut shop = Shop::new(FOR_A_MINUTE);
    shop.add(3);
    let mut key = Number(0);
    assert!(shop.stock.take(&mut key, shop.now).is_none());
    assert_eq!(key.0, 3);
    assert_eq!(wiped_by(|| drop(shop)), [1, 2]);
}

#[test]
fn clear_wipes_keys_and_cancels_orders() {
    let mut shop = Shop::new(FOR_A_MINUTE);
    shop.add(2);
    let order = shop.stock.order(3, shop.now);
    shop.stock.clear();
    assert_eq!(shop.expire(), [1, 2]);
    assert_eq!(wiped_by(|| shop.fill(order)), [3, 4, 5]);
    assert_eq!((shop.stock.available(), shop.stock.stats.discarded), (0, 5));
}

#[test]
fn memory_is_reused_until_its_last_batch_would_have_expired() {
    let mut shop = Shop::new(FOR_A_MINUTE);
    let is_reused = |shop: &mut Shop| shop.stock.order(1, shop.now).reuses_memory();
    shop.add(2);
    shop.take(2);
    assert!(is_reused(&mut shop));

    shop.add(2);
    shop.take(2);
    shop.pass(MINUTE);
    shop.expire();
    assert!(!is_reused(&mut shop));
}

#[test]
fn background_refill_follows_demand_down_to_nothing() {
    let mut shop = Shop::new(FOR_A_MINUTE);
    shop.stock.ask_for(usize::MAX, shop.now);
    assert_eq!(shop.refill(), [32; 4]);
    shop.take(31);
    assert_eq!(shop.refill(), []);
    shop.take(1);
    assert_eq!(shop.refill(), [32]);

    shop.pass(MINUTE);
    assert_eq!(shop.expire().len(), 128);
    assert_eq!(shop.refill(), []);
    assert_eq!(shop.take(1), [1]);
    assert_eq!(shop.refill(), [1]);
}

#[test]
fn background_refill_has_a_key_for_takes_that_are_almost_a_lifetime_apart() {
    let mut shop = Shop::new(FOR_A_MINUTE);
    shop.take(1);
    for _ in 0..5 {
        assert_eq!(shop.refill(), [1]);
        shop.pass(MINUTE - INSTANT);
        assert_eq!(shop.take(1), []);
    }
}

#[test]
fn the_stock_is_low_below_a_quarter_of_the_demand() {
    let mut shop = Shop::new(FOR_A_MINUTE);
    shop.stock.ask_for(usize::MAX, shop.now);
    shop.refill();
    for available in (0..128).rev() {
        shop.take(1);
        assert_eq!(shop.stock.is_low(), available < 32, "{available} keys");
    }
}

#[test]
fn slots_never_grow_past_their_memory() {
    let mut slots = Slots::<Number>::new(3).unwrap();
    slots.extend_to(4);
    assert_eq!(slots.as_mut_slice().len(), 3);
}
