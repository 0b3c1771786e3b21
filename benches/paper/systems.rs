//! The KEM on the paper's multipliers and on the default one, taking turns.

use std::env;

use chacha20::ChaCha12Rng;
use rand_core::SeedableRng;
use sntrup_kem::kem::KeyExport;
use sntrup_kem::{Backend, DecapsulationKey, ParameterSet};

use sntrup_bench_support::measure::{Work, medians};

const ROUNDS: usize = 31;

/// Prints the cost of a key against batch size, unless the command line asks for other names.
pub fn compare<P: ParameterSet>() {
    let name = format!("{}/batch", P::NAME);
    let filter = env::args().skip(1).find(|word| !word.starts_with('-'));
    if filter.is_some_and(|filter| !name.contains(&filter)) {
        return;
    }
    println!(
        "{:<32}{:>10}{:>10}{:>8}",
        format!("{name}, µs on {}", Backend::detect()),
        "paper",
        "default",
        "ratio"
    );

    for n in [1, 2, 4, 8, 16, 32, 64, 128] {
        row(
            &format!("key in a batch of {n}"),
            work(n, move |rng| {
                sntrup_batch::paper::generate::<P>(n, rng).unwrap()
            }),
            work(n, move |rng| sntrup_batch::generate::<P>(n, rng).unwrap()),
        );
    }

    let rng = &mut ChaCha12Rng::seed_from_u64(0);
    let dk = DecapsulationKey::<P>::try_from_rng(rng).unwrap();
    let (ct, _) = dk.encapsulation_key().encapsulate_secret(rng).unwrap();
    let [pk, sk, ct] = [dk.encapsulation_key().as_bytes(), &dk.to_bytes(), &ct]
        .map(|bytes| &*bytes.to_vec().leak());
    row(
        "encapsulate, from key bytes",
        work(1, |rng| {
            sntrup_kem::paper::encapsulate::<P>(pk, rng).unwrap()
        }),
        work(1, |rng| sntrup_kem::encapsulate::<P>(pk, rng).unwrap()),
    );
    row(
        "decapsulate, from key bytes",
        work(1, |_| sntrup_kem::paper::decapsulate::<P>(sk, ct).unwrap()),
        work(1, |_| sntrup_kem::decapsulate::<P>(sk, ct).unwrap()),
    );
    println!();
}

fn work<T>(items: usize, run: impl Fn(&mut ChaCha12Rng) -> T + 'static) -> Work {
    let mut rng = ChaCha12Rng::seed_from_u64(0);
    Work::new(items, move || run(&mut rng))
}

fn row(name: &str, paper: Work, default: Work) {
    let times = medians(ROUNDS, [paper, default]);
    println!(
        "  {name:<30}{:>10.1}{:>10.1}{:>8.2}",
        times[0],
        times[1],
        times[0] / times[1]
    );
}
