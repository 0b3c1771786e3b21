//! Heap, growth and stack.
//!
//! ```text
//! cargo bench --bench memory              # the report
//! cargo bench --bench memory -- --figure  # draws docs/batch.svg instead
//! ```

/// An array of what a generic function returns for each parameter set.
macro_rules! for_each_set {
    ($function:ident($($argument:expr),*)) => {[
        $function::<sntrup_kem::Sntrup653>($($argument),*),
        $function::<sntrup_kem::Sntrup761>($($argument),*),
        $function::<sntrup_kem::Sntrup857>($($argument),*),
        $function::<sntrup_kem::Sntrup953>($($argument),*),
        $function::<sntrup_kem::Sntrup1013>($($argument),*),
        $function::<sntrup_kem::Sntrup1277>($($argument),*),
    ]};
}

#[path = "../../examples/demo/chart.rs"]
mod chart;

mod batch;
mod figure;
mod heap;
mod stack;

use std::env;
use std::error::Error;
use std::io;

use sntrup_kem::{Backend, ParameterSet, Sntrup761};

const KIB: usize = 1024;

fn main() -> Result<(), Box<dyn Error>> {
    if env::args().any(|argument| argument == "--figure") {
        use figure::curve;
        let curves = for_each_set!(curve())
            .into_iter()
            .collect::<io::Result<Vec<_>>>()?;
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/batch.svg");
        figure::draw(path, &curves)?;
        println!("wrote {path}");
        return Ok(());
    }
    report_heap();
    report_growth();
    if let Err(error) = stack::report() {
        println!("stack not measured: {error}");
    }
    Ok(())
}

fn report_heap() {
    fn row<P: ParameterSet>() {
        let heap = batch::heap::<P>(32);
        println!(
            "{:<12}{:>10}{:>10}{:>10}",
            P::NAME,
            kib(heap.peak),
            kib(heap.kept),
            kib(heap.scratch())
        );
    }

    println!("Heap for a batch of 32, in KiB");
    println!("{:<12}{:>10}{:>10}{:>10}", "", "peak", "keys", "scratch");
    for_each_set!(row());
    println!();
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
    println!();
}

fn kib(bytes: usize) -> usize {
    bytes.div_ceil(KIB)
}
