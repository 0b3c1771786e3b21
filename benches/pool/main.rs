//! The pool's first take, its tail latency, its scaling and its cost under light loads, with
//! sntrup761. It needs two idle cores.

mod loads;
// `sntrup-batch` owns this benchmark, and depends on nothing above it.
#[path = "../support/src/measure.rs"]
mod measure;

use std::hint::{black_box, spin_loop};
use std::thread;
use std::time::{Duration, Instant};

use chacha20::ChaCha12Rng;
use measure::{Work, medians};
use sntrup_kem::rand_core::SeedableRng;
use sntrup_kem::{DecapsulationKey, Sntrup761, SystemRng};

type Pool = sntrup_batch::Pool<Sntrup761>;

/// Each figure for latency or throughput is the median of this many runs.
const RUNS: usize = 9;
const TAKES_PER_RUN: usize = 10_000;
const THROUGHPUT_RUN: Duration = Duration::from_millis(200);
/// A wait about as long as a `take`, which shows what interrupts alone do to the tail.
const CONTROL: Duration = Duration::from_micros(2);
/// The default limit on a batch.
const BATCH: usize = 32;

fn main() {
    let [encapsulation, lone_key, first_take, pooled_key] = costs();
    println!("sntrup761: {pooled_key:.1} µs for each key from a busy pool\n");

    let ratio = first_take / lone_key;
    println!("First take, with the pool's set-up: {first_take:.1} µs");
    println!("One lone key: {lone_key:.1} µs");
    report(ratio);

    let runs = [(); RUNS].map(|()| latencies(Duration::from_secs_f64(2e-6 * pooled_key)));
    let [typical, tail, noise, misses] = [0, 1, 2, 3].map(|i| median(runs.map(|run| run[i])));
    println!("Take at half the sustainable rate, with background refill:");
    println!("  median {typical:.1} µs, 99.9th percentile {tail:.1} µs");
    println!("  {misses} of {TAKES_PER_RUN} found the pool empty");
    println!("  the machine's noise: 99.9th percentile {noise:.1} µs for a wait of {CONTROL:?}");
    println!("One encapsulation: {encapsulation:.1} µs");
    report(tail / encapsulation);

    let runs = [(); RUNS].map(|()| [keys_per_second(1), keys_per_second(2)]);
    let [one, two] = [0, 1].map(|i| median(runs.map(|run| run[i])));
    println!("Two threads: {two:.0} keys per second");
    println!("One thread: {one:.0} keys per second");
    report(two / one);

    loads::report();
}

fn report(ratio: f64) {
    println!("Ratio: {ratio:.2}\n");
}

fn median(mut runs: [f64; RUNS]) -> f64 {
    runs.sort_by(f64::total_cmp);
    runs[RUNS / 2]
}

/// Microseconds for an encapsulation, a lone key, a first take, and a key from a busy pool.
fn costs() -> [f64; 4] {
    let lone_key = || DecapsulationKey::<Sntrup761>::try_from_rng(&mut SystemRng).unwrap();
    // The cheapest encapsulation: the key is parsed, and the randomness needs no system call.
    let (key, mut rng) = (lone_key(), ChaCha12Rng::from_seed([7; 32]));
    let encapsulate = move || key.encapsulation_key().encapsulate_secret(&mut rng);
    // Like a static pool, these are not dropped inside the timing.
    let mut used_once = Vec::new();
    let first_take = move || {
        let pool = Pool::new();
        take(&pool);
        used_once.push(pool);
    };
    let pool = Pool::new();
    let take_a_batch = move || (0..BATCH).for_each(|_| take(&pool));

    let contenders = [
        Work::new(1, encapsulate),
        Work::new(1, lone_key),
        Work::new(1, first_take),
        Work::new(BATCH, take_a_batch),
    ];
    medians(201, contenders).try_into().unwrap()
}

fn take(pool: &Pool) {
    black_box(pool.take().as_ref().unwrap());
}

/// The median and 99.9th percentile of `take` and the 99.9th of the control, in microseconds, and
/// the number of misses.
fn latencies(interval: Duration) -> [f64; 4] {
    let pool = Pool::new();
    pool.warm_up(4 * BATCH).unwrap();
    let _refill = pool.start_refill().unwrap();

    let [mut takes, mut controls] = [(); 2].map(|()| vec![Duration::MAX; TAKES_PER_RUN]);
    for (take, control) in takes.iter_mut().zip(&mut controls) {
        let start = Instant::now();
        let key = pool.take();
        *take = start.elapsed();
        black_box(key.as_ref().unwrap());
        *control = spin(Instant::now(), CONTROL);
        spin(start, interval);
    }
    takes.sort_unstable();
    controls.sort_unstable();
    let per_mille =
        |times: &[Duration], n: usize| times[times.len() * n / 1000].as_secs_f64() * 1e6;
    [
        per_mille(&takes, 500),
        per_mille(&takes, 999),
        per_mille(&controls, 999),
        pool.stats().misses as f64,
    ]
}

/// Waits until `time` after `start`, which is too soon for a sleep. Returns how long that took.
fn spin(start: Instant, time: Duration) -> Duration {
    while start.elapsed() < time {
        spin_loop();
    }
    start.elapsed()
}

fn keys_per_second(threads: usize) -> f64 {
    let pool = Pool::new();
    let start = Instant::now();
    thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                while start.elapsed() < THROUGHPUT_RUN {
                    take(&pool);
                }
            });
        }
    });
    pool.stats().taken as f64 / start.elapsed().as_secs_f64()
}
