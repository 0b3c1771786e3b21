//! Timing that stays comparable on a busy machine.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// A sample is long beside the clock's resolution and a cold cache, and short beside a time slice.
const SAMPLE: Duration = Duration::from_millis(1);

/// Something to time.
#[allow(missing_debug_implementations, reason = "holds a closure")]
pub struct Work {
    run: Box<dyn FnMut()>,
    /// How many keys or exchanges one run stands for.
    items: usize,
}

impl Work {
    /// What `run` returns is dropped inside the timing, so wiping it is paid for.
    pub fn new<T>(items: usize, mut run: impl FnMut() -> T + 'static) -> Self {
        let run = Box::new(move || {
            black_box(&run());
        });
        Self { run, items }
    }

    /// Runs for one sample, and returns the microseconds per item.
    fn sample(&mut self) -> f64 {
        let start = Instant::now();
        let mut items = 0;
        loop {
            (self.run)();
            items += self.items;
            let elapsed = start.elapsed();
            if elapsed >= SAMPLE {
                return elapsed.as_secs_f64() * 1e6 / items as f64;
            }
        }
    }
}

/// The median microseconds per item of each contender.
///
/// They take turns, so that a change in the machine's speed touches all alike.
pub fn medians(rounds: usize, contenders: impl IntoIterator<Item = Work>) -> Vec<f64> {
    let mut lanes: Vec<_> = contenders
        .into_iter()
        .map(|work| (work, Vec::new()))
        .collect();
    for _ in 0..rounds {
        for (work, samples) in &mut lanes {
            samples.push(work.sample());
        }
    }
    let median = |(_, mut samples): (Work, Vec<f64>)| {
        samples.sort_by(f64::total_cmp);
        samples[rounds / 2]
    };
    lanes.into_iter().map(median).collect()
}
