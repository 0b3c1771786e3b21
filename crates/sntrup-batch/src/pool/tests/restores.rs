//! Restores of a snapshot, with a file in place of the kernel's counter.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::{env, format, process};

use super::threads::interrupt_a_take;
use super::{Counter, FOR_EVER, take, wiped_by};
use crate::pool::os::Restores;
use crate::pool::store::Store;

struct Device(PathBuf);

impl Device {
    fn new(name: &str) -> Self {
        let path = env::temp_dir().join(format!("sntrup-{}-{name}", process::id()));
        fs::write(&path, 7_u32.to_ne_bytes()).unwrap();
        Self(path)
    }

    fn store(&self, factory: Counter) -> Store<Counter> {
        Store::watching(Restores::watch_at(&self.0), FOR_EVER, factory)
    }

    fn restore(&self) {
        let count = u32::from_ne_bytes(fs::read(&self.0).unwrap().try_into().unwrap());
        let file = File::options().write(true).open(&self.0).unwrap();
        file.write_all_at(&(count + 1).to_ne_bytes(), 0).unwrap();
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        fs::remove_file(&self.0).unwrap();
    }
}

#[test]
fn a_restore_discards_every_stock_once() {
    let device = Device::new("stocks");
    let stores = [(); 2].map(|()| device.store(Counter::default()));
    for store in &stores {
        store.warm_up(3).unwrap();
        assert_eq!(take(store), Ok(3));
    }
    device.restore();
    for store in &stores {
        assert_eq!(wiped_by(|| assert_eq!(take(store), Ok(7))), [1, 2]);
        assert_eq!((take(store), store.stats().discarded), (Ok(6), 2));
    }
}

#[test]
fn a_take_in_flight_starts_again_after_a_restore() {
    let device = Device::new("in-flight");
    interrupt_a_take(|factory| device.store(factory), |_| device.restore());
}

#[test]
fn a_counter_that_cannot_be_read_allows_no_stock() {
    let unmappable = Restores::watch_at(&env::temp_dir());
    let store = &Store::watching(unmappable, FOR_EVER, Counter::default());
    store.warm_up(4).unwrap();
    (1..20).for_each(|key| assert_eq!(take(store), Ok(key)));
    assert_eq!(store.stats().generated, 19);
}
