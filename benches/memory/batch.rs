//! What a batch of keys costs in time and in memory.

use std::io;

use chacha20::ChaCha12Rng;
use rand_core::SeedableRng;
use sntrup_kem::{DecapsulationKey, ParameterSet};

use crate::heap::{self, Usage};
use crate::stack;
use sntrup_bench_support::measure::{Work, medians};

/// The median microseconds per key, for each batch size.
pub fn time_per_key<P: ParameterSet>(rounds: usize, sizes: &[usize]) -> Vec<f64> {
    medians(
        rounds,
        sizes
            .iter()
            .map(|&n| Work::new(n, move || generate::<P>(n))),
    )
}

pub fn heap<P: ParameterSet>(n: usize) -> Usage {
    heap::usage(|| generate::<P>(n))
}

/// Peak heap plus stack, in bytes.
pub fn footprint<P: ParameterSet>(n: usize) -> io::Result<usize> {
    Ok(heap::<P>(n).peak + stack::depth(|| generate::<P>(n))?)
}

fn generate<P: ParameterSet>(n: usize) -> Vec<DecapsulationKey<P>> {
    sntrup_batch::generate(n, &mut ChaCha12Rng::seed_from_u64(0)).unwrap()
}
