//! Batch sizes, expiry and wiping, on one thread and with made-up times.

use core::time::Duration;
use std::vec::Vec;

use super::{Counter, Number, wiped_by};
use crate::PoolOptions;
use crate::pool::age::Moment;
use crate::pool::factory::Factory;
use crate::pool::os::Slots;
use crate::pool::stock::{Order, Stock};

const MINUTE: Duration = Duration::from_secs(60);

struct Shop {
    stock: Stock<Number>,
    factory: Counter,
    now: Moment,
}

impl Shop {
    fn new(options: PoolOptions) -> Self {
        Self {
            stock: Stock::new(options),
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

    fn expire(&mut self) -> Vec<u64> {
        wiped_by(|| self.stock.expire(self.now))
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
fn batches_double_up_to_the_limit() {
    let mut shop = Shop::new(PoolOptions::new().max_batch(20));
    assert_eq!(shop.take(71), [1, 2, 4, 8, 16, 20, 20]);
}

#[test]
fn batches_shrink_when_keys_expire_unused() {
    let mut shop = Shop::new(PoolOptions::new());
    shop.take(200);
    let sizes = [(); 3].map(|()| {
        shop.pass(MINUTE);
        shop.take(1)[0]
    });
    assert_eq!(sizes, [9, 3, 1]);
}

#[test]
fn a_key_is_wiped_at_its_maximum_age_and_not_before() {
    let mut shop = Shop::new(PoolOptions::new());
    shop.add(2);
    shop.pass(MINUTE / 4);
    shop.add(3);
    assert_eq!(shop.stock.next_expiry(shop.now), Some(MINUTE * 3 / 4));

    shop.pass(MINUTE * 3 / 4 - Duration::from_micros(1));
    assert_eq!(shop.expire(), []);
    shop.pass(Duration::from_micros(1));
    assert_eq!(shop.expire(), [1, 2]);
    assert_eq!((shop.stock.available(), shop.stock.stats.expired), (3, 2));
}

#[test]
fn age_counts_from_the_order() {
    let mut shop = Shop::new(PoolOptions::new());
    let order = shop.stock.order(2, shop.now);
    shop.pass(MINUTE);
    shop.fill(order);
    assert_eq!(shop.expire(), [1, 2]);
}

#[test]
fn keys_age_while_the_machine_is_suspended() {
    let mut shop = Shop::new(PoolOptions::new());
    shop.add(2);
    shop.now.wall += MINUTE;
    assert_eq!(shop.expire(), [1, 2]);
}

#[test]
fn keys_age_when_the_clock_is_set_back() {
    let mut shop = Shop::new(PoolOptions::new());
    shop.add(2);
    shop.now.monotonic += MINUTE;
    shop.now.wall -= 60 * MINUTE;
    assert_eq!(shop.expire(), [1, 2]);
}

#[test]
fn a_taken_key_is_no_longer_in_the_stock() {
    let mut shop = Shop::new(PoolOptions::new());
    shop.add(3);
    let mut key = Number(0);
    assert!(shop.stock.take(&mut key, shop.now).is_none());
    assert_eq!(key.0, 3);
    assert_eq!(wiped_by(|| drop(shop)), [1, 2]);
}

#[test]
fn clear_wipes_keys_and_cancels_orders() {
    let mut shop = Shop::new(PoolOptions::new());
    shop.add(2);
    let order = shop.stock.order(3, shop.now);
    assert_eq!(wiped_by(|| shop.stock.clear()), [1, 2]);
    assert_eq!(wiped_by(|| shop.fill(order)), [3, 4, 5]);
    assert_eq!((shop.stock.available(), shop.stock.stats.discarded), (0, 5));
}

#[test]
fn memory_is_reused_until_it_has_been_idle_for_the_maximum_age() {
    let mut shop = Shop::new(PoolOptions::new());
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
    let mut shop = Shop::new(PoolOptions::new());
    shop.stock.expect(usize::MAX);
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
fn the_stock_is_low_below_a_quarter_of_the_demand() {
    let mut shop = Shop::new(PoolOptions::new());
    shop.stock.expect(usize::MAX);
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
