//! Stack depth, found by painting a fibre's stack and seeing how much paint a call disturbs.

use std::hint::black_box;
use std::io;

use chacha20::ChaCha12Rng;
use rand_core::SeedableRng;
use sntrup_arith::internal::Fastest;
use sntrup_batch::internal::generate_on;
use sntrup_bench_support::fibre::Fibre;
use sntrup_kem::internal::{decapsulate_on, encapsulate_on};
use sntrup_kem::kem::KeyExport;
use sntrup_kem::{Backend, DecapsulationKey, EncapsulationKey, ParameterSet};

/// The bytes of stack that `operation` writes to, with its result, to within a few words.
pub fn depth<T>(mut operation: impl FnMut() -> T) -> io::Result<usize> {
    let mut fibre = Fibre::new(1 << 20)?;
    fibre.run(&mut || _ = black_box(&operation()));
    Ok(fibre.depth())
}

pub fn report() -> io::Result<()> {
    println!(
        "Stack in KiB, with the result and the sweep, on {}",
        Backend::detect()
    );
    println!(
        "{:<22}{}",
        "",
        OPERATIONS.map(|name| format!("{name:>14}")).concat()
    );
    Backend::available()
        .flat_map(|backend| for_each_set!(row(backend)))
        .collect()
}

const OPERATIONS: [&str; 8] = [
    "key",
    "batch",
    "parse public",
    "parse secret",
    "encapsulate",
    "from bytes",
    "decapsulate",
    "from bytes",
];

/// Prints the depth of each of [`OPERATIONS`].
fn row<P: ParameterSet>(backend: Backend) -> io::Result<()> {
    let rng = &mut ChaCha12Rng::seed_from_u64(0);
    let dk = DecapsulationKey::<P>::try_from_rng_on(backend, rng).unwrap();
    let (sk, ek) = (dk.to_bytes(), dk.encapsulation_key());
    let (ct, _) = ek.encapsulate_secret_on(backend, rng).unwrap();

    let depths = [
        depth(|| DecapsulationKey::<P>::try_from_rng_on(backend, rng))?,
        depth(|| generate_on::<P, Fastest>(backend, 200, rng))?,
        depth(|| EncapsulationKey::<P>::from_bytes_on(backend, ek.as_bytes()))?,
        depth(|| DecapsulationKey::<P>::from_bytes_on(backend, &sk))?,
        depth(|| ek.encapsulate_secret_on(backend, rng))?,
        depth(|| encapsulate_on::<P, Fastest>(backend, ek.as_bytes(), rng))?,
        depth(|| dk.decapsulate_secret_on(backend, &ct))?,
        depth(|| decapsulate_on::<P, Fastest>(backend, &sk, &ct))?,
    ];
    let cells = depths.map(|depth| format!("{:>14.1}", kib(depth))).concat();
    println!("{:<12}{backend:<10}{cells}", P::NAME);
    Ok(())
}

fn kib(bytes: usize) -> f64 {
    bytes as f64 / 1024.
}
