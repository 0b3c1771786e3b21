//! Where keys are, and where they are not, as the kernel sees it.

use std::collections::HashSet;
use std::fs::{self, File};
use std::hint::black_box;
use std::io::{Read, Write, pipe};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::thread;
use std::time::Duration;

use sntrup_batch::PoolOptions;
use sntrup_kem::{DecapsulationKey, Sntrup653};

use crate::child::{Split, alone};
use crate::{Pool, take, take_many, wait_until};

type Key = DecapsulationKey<Sntrup653>;

const OPTIONS: PoolOptions = PoolOptions::new().max_age(Duration::MAX);

struct Mapping {
    range: Range<usize>,
    flags: Vec<String>,
}

impl Mapping {
    fn all(process: &str) -> Vec<Self> {
        let smaps = fs::read_to_string(format!("/proc/{process}/smaps")).unwrap();
        let address = |hex| usize::from_str_radix(hex, 16).ok();
        let ranges = smaps.lines().filter_map(|line| {
            let (start, end) = line.split(' ').next()?.split_once('-')?;
            Some(address(start)?..address(end)?)
        });
        let flags = smaps.lines().filter_map(|l| l.strip_prefix("VmFlags:"));
        let flags = flags.map(|flags| flags.split_whitespace().map(String::from).collect());
        let pairs = ranges.zip(flags);
        pairs.map(|(range, flags)| Self { range, flags }).collect()
    }

    fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|set| set == flag)
    }
}

fn read(process: &str, range: Range<usize>) -> Vec<u8> {
    let mut bytes = vec![0; range.len()];
    let memory = File::open(format!("/proc/{process}/mem")).unwrap();
    memory
        .read_exact_at(&mut bytes, range.start as u64)
        .unwrap();
    bytes
}

/// Counts the pieces of a child's key that are in its memory, but outside the key.
///
/// `body` takes the key and shows it to its argument, which stops the child for the search.
fn stray_pieces(body: impl FnOnce(&mut dyn FnMut(&Key))) -> usize {
    let (mut resumed, mut resume) = pipe().unwrap();
    let mut child = Split::Fork.start(|output| {
        body(&mut |key| {
            let address = std::ptr::from_ref(key).expose_provenance();
            output.write_all(&address.to_ne_bytes()).unwrap();
            resumed.read_exact(&mut [0]).unwrap();
        });
    });
    let mut address = [0; size_of::<usize>()];
    child.output.read_exact(&mut address).unwrap();
    let address = usize::from_ne_bytes(address);
    let (process, place) = (child.pid.to_string(), address..address + size_of::<Key>());

    // Padding may hold anything, so only long and varied pieces count.
    let key = read(&process, place.clone());
    let is_varied = |piece: &&[u8]| piece.iter().collect::<HashSet<_>>().len() > 40;
    let pieces: HashSet<_> = key.windows(64).step_by(8).filter(is_varied).collect();
    assert!(pieces.len() > 500);

    let mut strays = 0;
    for mapping in Mapping::all(&process).iter().filter(|m| m.has("wr")) {
        let bytes = read(&process, mapping.range.clone());
        let windows = mapping.range.clone().step_by(8);
        strays += windows
            .zip(bytes.windows(64).step_by(8))
            .filter(|(at, piece)| **piece != [0; 64] && !place.contains(at))
            .filter(|(_, piece)| pieces.contains(piece))
            .count();
    }
    resume.write_all(&[0]).unwrap();
    child.finish();
    strays
}

#[test]
fn a_taken_key_is_the_only_copy() {
    alone(|| {
        // Made alone, kept from a new batch, and taken from stock.
        for earlier in [0, 3, 4] {
            let used_pool = || {
                let pool = Pool::with_options(OPTIONS);
                take_many(&pool, earlier);
                pool
            };
            let boxed = stray_pieces(|show| show(&used_pool().take_boxed().unwrap()));
            let plain = stray_pieces(|show| show(used_pool().take().as_ref().unwrap()));
            assert_eq!((boxed, plain), (0, 0), "after {earlier} takes");
        }
    });
}

#[test]
fn the_refill_thread_keeps_no_copy() {
    alone(|| {
        let strays = stray_pieces(|show| {
            let pool = Pool::with_options(OPTIONS.max_batch(2));
            let refill = pool.start_refill().unwrap();
            wait_until(|| pool.stats().available == 8);
            drop(refill);
            // The last key made is the likeliest to linger.
            take_many(&pool, 6);
            show(&pool.take_boxed().unwrap());
        });
        assert_eq!(strays, 0);
    });
}

#[test]
fn the_search_finds_a_copy() {
    alone(|| {
        let strays = stray_pieces(|show| {
            let key = Pool::new().take_boxed().unwrap();
            let copy = black_box(key.clone());
            show(&key);
            drop(copy);
        });
        assert!(strays > 500);
    });
}

#[test]
fn pooled_keys_stay_out_of_core_dumps_and_children() {
    alone(|| {
        let pool = Pool::with_options(OPTIONS);
        pool.warm_up(3).unwrap();
        let hidden = Mapping::all("self").into_iter();
        let hidden = hidden.filter(|mapping| mapping.has("dd") && mapping.has("wf"));
        let hidden = Vec::from_iter(hidden.flat_map(|mapping| read("self", mapping.range)));
        for key in take_many(&pool, 3) {
            assert!(hidden.windows(key.len()).any(|window| window == key));
        }
    });
}

/// Bytes in the kinds of mapping that a pool makes, and the number of threads.
fn footprint() -> (usize, usize) {
    let mappings = Mapping::all("self").into_iter();
    let ours = mappings.filter(|mapping| mapping.has("wf") || mapping.has("sh"));
    let threads = fs::read_dir("/proc/self/task").unwrap().count();
    (ours.map(|mapping| mapping.range.len()).sum(), threads)
}

#[test]
fn nothing_outlives_a_pool_and_its_guard_in_either_order() {
    alone(|| {
        let before = footprint();
        for pool_first in [false, true] {
            let pool = Pool::with_options(OPTIONS);
            let refill = pool.start_refill().unwrap();
            take_many(&pool, 40);
            let during = footprint();
            assert!(during.0 > before.0 && during.1 > before.1);
            if pool_first {
                drop(pool);
                wait_until(|| footprint().1 == before.1);
                drop(refill);
            } else {
                drop((refill, pool));
            }
            assert_eq!(footprint().0, before.0);
            // The kernel lists a thread for a moment after it is joined.
            wait_until(|| footprint() == before);
        }
    });
}

/// Whether the key that `pool` hands out next is already in the memory that a snapshot would have.
fn is_next_key_in_a_snapshot(pool: &Pool) -> bool {
    let writable = Mapping::all("self").into_iter().filter(|m| m.has("wr"));
    let snapshot = Vec::from_iter(writable.map(|mapping| read("self", mapping.range)));
    let key = take(pool);
    let has_key = |memory: &Vec<u8>| memory.windows(key.len()).any(|window| window == key);
    snapshot.iter().any(has_key)
}

#[test]
fn a_snapshot_of_a_quiet_program_has_its_next_key_only_if_it_asked_for_a_stock() {
    alone(|| {
        let (plain, warmed, patient) = (Pool::new(), Pool::new(), Pool::with_options(OPTIONS));
        plain.warm_up(0).unwrap();
        warmed.warm_up(1).unwrap();
        for (pool, expected) in [(plain, false), (warmed, true), (patient, true)] {
            wait_until(|| {
                take(&pool);
                pool.stats().available > 0
            });
            thread::sleep(Duration::from_millis(100));
            assert_eq!(is_next_key_in_a_snapshot(&pool), expected);
        }
    });
}

#[test]
fn steady_use_maps_no_more_memory() {
    alone(|| {
        let pool = Pool::with_options(OPTIONS);
        take_many(&pool, 10);
        let before = footprint();
        for _ in 0..100 {
            take_many(&pool, 1);
            assert_eq!(footprint(), before);
        }
    });
}
