//! Heap, stack and growth, each beside its target.
//!
//! ```text
//! cargo bench --bench memory              # the report
//! cargo bench --bench memory -- --figure  # draws docs/batch.svg instead
//! ```

#[path = "../measure/mod.rs"]
mod measure;

mod batch;
mod figure;
mod heap;
mod stack;

use std::env;
use std::error::Error;
use std::io;

use chacha20::ChaCha12Rng;
use rand_core::SeedableRng;
use sntrup_kem::kem::KeyExport;
use sntrup_kem::{Backend, DecapsulationKey, EncapsulationKey, ParameterSet};
use sntrup_kem::{Sntrup653, Sntrup761, Sntrup857, Sntrup953, Sntrup1013, Sntrup1277};

use crate::measure::verdict;

const KIB: usize = 1024;
const HEAP_TARGET: usize = 1024 * KIB;
const STACK_TARGET: usize = 128 * KIB;
/// How far the time per key may seem to rise through noise alone.
const NOISE: f64 = 1.05;

/// An array of what a generic function returns for each parameter set.
macro_rules! for_each_set {
    ($function:ident($($argument:expr),*)) => {[
        $function::<Sntrup653>($($argument),*),
        $function::<Sntrup761>($($argument),*),
        $function::<Sntrup857>($($argument),*),
        $function::<Sntrup953>($($argument),*),
        $function::<Sntrup1013>($($argument),*),
        $function::<Sntrup1277>($($argument),*),
    ]};
}

fn main() -> Result<(), Box<dyn Error>> {
    if env::args().any(|argument| argument == "--figure") {
        use figure::curve;
        let curves = for_each_set!(curve())
            .into_iter()
            .collect::<io::Result<Vec<_>>>()?;
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/batch.svg");
        figure::draw(path, &curves)?;
        println!("wrote {path}");
        return Ok(());
    }
    report_heap();
    report_growth();
    report_stack();
    Ok(())
}

fn report_heap() {
    fn row<P: ParameterSet>() -> usize {
        let heap = batch::heap::<P>(32);
        println!(
            "{:<12}{:>10}{:>10}{:>10}",
            P::NAME,
            kib(heap.peak),
            kib(heap.kept),
            kib(heap.scratch())
        );
        heap.peak
    }

    println!("Heap for a batch of 32, in KiB");
    println!("{:<12}{:>10}{:>10}{:>10}", "", "peak", "keys", "scratch");
    let [_, peak_761, ..] = for_each_set!(row());
    println!(
        "sntrup761 peaks below {} KiB: {}\n",
        kib(HEAP_TARGET),
        verdict(peak_761 < HEAP_TARGET)
    );
}

fn report_growth() {
    let sizes = [128, 400, 1280, 4000, 12_800];
    let times = batch::time_per_key::<Sntrup761>(11, &sizes);
    let scratch = sizes.map(|n| batch::heap::<Sntrup761>(n).scratch());

    println!("Growth of an sntrup761 batch, on {}", Backend::detect());
    println!(
        "{:>8}{:>12}{:>8}{:>14}",
        "keys", "µs per key", "ratio", "scratch, KiB"
    );
    for ((n, time), scratch) in sizes.iter().zip(&times).zip(scratch) {
        println!(
            "{n:>8}{time:>12.2}{:>8.3}{:>14}",
            time / times[0],
            kib(scratch)
        );
    }
    let steady = times.iter().all(|time| time / times[0] <= NOISE);
    println!(
        "time per key does not rise (ratio at most {NOISE}): {}",
        verdict(steady)
    );
    let bounded = scratch.iter().all(|&bytes| bytes <= scratch[0]);
    println!("scratch does not grow: {}\n", verdict(bounded));
}

fn report_stack() {
    println!("Stack depth in KiB, with the result and the wiping of the stack");
    println!(
        "{:<22}{}",
        "",
        OPERATIONS.map(|name| format!("{name:>13}")).concat()
    );
    let rows = Backend::available().flat_map(|backend| for_each_set!(stack_row(backend)));
    match rows.collect::<io::Result<Vec<_>>>() {
        Ok(depths) => {
            let fits = depths
                .as_flattened()
                .iter()
                .all(|&depth| depth <= STACK_TARGET);
            println!(
                "every operation fits {} KiB: {}",
                kib(STACK_TARGET),
                verdict(fits)
            );
        }
        Err(error) => println!("not measured: {error}"),
    }
}

const OPERATIONS: [&str; 6] = [
    "key",
    "batch of 200",
    "parse public",
    "parse secret",
    "encapsulate",
    "decapsulate",
];

/// Prints and returns the depth of each of [`OPERATIONS`].
fn stack_row<P: ParameterSet>(backend: Backend) -> io::Result<[usize; 6]> {
    let rng = &mut ChaCha12Rng::seed_from_u64(0);
    let dk = DecapsulationKey::<P>::try_from_rng(rng).unwrap();
    let (sk, ek) = (dk.to_bytes(), dk.encapsulation_key());
    let (ct, _) = ek.encapsulate_secret(rng).unwrap();

    let depths = [
        stack::depth(|| DecapsulationKey::<P>::try_from_rng_on(backend, rng))?,
        stack::depth(|| sntrup_batch::generate_on::<P>(backend, 200, rng))?,
        stack::depth(|| EncapsulationKey::<P>::from_bytes_on(backend, ek.as_bytes()))?,
        stack::depth(|| DecapsulationKey::<P>::from_bytes_on(backend, &sk))?,
        stack::depth(|| ek.encapsulate_secret_on(backend, rng))?,
        stack::depth(|| dk.decapsulate_secret_on(backend, &ct))?,
    ];
    let cells = depths.map(|depth| format!("{:>13}", kib(depth))).concat();
    println!("{:<12}{backend:<10}{cells}", P::NAME);
    Ok(depths)
}

fn kib(bytes: usize) -> usize {
    bytes.div_ceil(KIB)
}
