//! The pool through its public API, with real keys.

#[cfg(unix)]
mod child;
#[cfg(unix)]
mod fork;
#[cfg(target_os = "linux")]
mod kernel_faults;
#[cfg(target_os = "linux")]
mod memory;
mod usage;

use std::collections::HashSet;
use std::thread;
use std::time::{Duration, Instant};

use sntrup_kem::Sntrup653;

type Pool = sntrup_batch::Pool<Sntrup653>;

/// The start of a public key, which is enough to tell keys apart.
type Fingerprint = [u8; 16];

fn take(pool: &Pool) -> Fingerprint {
    let key = pool.take().unwrap();
    *key.encapsulation_key().as_bytes().first_chunk().unwrap()
}

fn take_many(pool: &Pool, n: usize) -> Vec<Fingerprint> {
    (0..n).map(|_| take(pool)).collect()
}

#[track_caller]
fn assert_distinct(keys: &[Fingerprint]) {
    assert!(!keys.contains(&[0; 16]), "a blank key was handed out");
    let distinct: HashSet<_> = keys.iter().collect();
    assert_eq!(distinct.len(), keys.len(), "a key was handed out twice");
}

#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed().as_secs() < 60, "waited in vain");
        thread::sleep(Duration::from_millis(1));
    }
}
