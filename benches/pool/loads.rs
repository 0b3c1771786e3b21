//! What a key from the default pool costs under loads that are too light for full batches.

use std::hint::black_box;
use std::thread;
use std::time::{Duration, Instant};

use sntrup_kem::{DecapsulationKey, Sntrup761, SystemRng};

use crate::{Pool, spin};

/// Past the pool's 100 ms, so that each burst starts from nothing and its unused keys expire.
const QUIET: Duration = Duration::from_millis(110);

pub fn report() {
    println!("| Load | µs for a pooled key | µs for a lone key | Ratio | `cost_per_key` |");
    println!("|---|---:|---:|---:|---:|");
    for rate in [1, 10, 30, 80, 100, 1000, 10_000] {
        // A turn has several batches, and the two sides take turns.
        let (turn, turns) = ((rate / 5).max(1), if rate == 1 { 15 } else { 25 });
        let pause = Duration::from_secs(1) / rate;
        compare(&format!("{rate} a second"), turns, turn, pause, 1);
    }
    // The dearest are those that end on a take that makes a batch.
    for burst in [1, 4, 8, 10, 13, 17, 23, 100] {
        compare(&format!("Bursts of {burst}"), 41, 1, QUIET, burst);
    }
}

/// Each of `turns` has `bursts` of `len` keys, after a `pause` each. Prints the median turns.
fn compare(load: &str, turns: usize, bursts: u32, pause: Duration, len: u32) {
    let turn = |key: &dyn Fn()| {
        let mut busy = Duration::ZERO;
        let mut next = Instant::now();
        for _ in 0..bursts {
            next += pause;
            wait_until(next);
            let start = Instant::now();
            (0..len).for_each(|_| key());
            busy += start.elapsed();
        }
        busy.as_secs_f64() * 1e6 / f64::from(bursts * len)
    };
    let pool = Pool::new();
    let lone = || DecapsulationKey::<Sntrup761>::try_from_rng(&mut SystemRng);
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..turns {
        // The pool goes quiet during the other's turn. So it starts cold, and pays for what expired.
        times[0].push(turn(&|| crate::take(&pool)));
        times[1].push(turn(&|| _ = black_box(lone().as_ref().unwrap())));
    }
    let [pooled, lone] = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[turns / 2]
    });
    let (ratio, estimate) = (pooled / lone, pool.stats().cost_per_key().unwrap());
    println!("| {load} | {pooled:.1} | {lone:.1} | {ratio:.2} | {estimate:.2} |");
}

/// Sleeps, as a quiet program does, unless the time is too short for that.
fn wait_until(time: Instant) {
    let now = Instant::now();
    match time.saturating_duration_since(now) {
        long if long > Duration::from_micros(500) => thread::sleep(long),
        short => _ = spin(now, short),
    }
}
