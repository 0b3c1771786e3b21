//! No trace of a secret outlives the operation that used it.
//!
//! Searching for known bytes would miss a secret in a form that nobody thought of. So each operation
//! runs on several sets of secrets, and what the runs leave in the stack, the heap and the registers
//! is compared byte for byte. Whatever depends on a secret, in any form, shows as a difference.

/// Keeps a result where it was returned, and drops it there. A move would be the caller's copy.
macro_rules! keep {
    ($result:expr) => {
        zeroize::optimization_barrier(&$result)
    };
}

mod heap;
mod nesting;
mod operations;
mod planted;
mod quarantine;
mod registers;
mod remains;
mod ssh;
mod system;
pub mod unoptimised;

use sntrup_kem::{Backend, ParameterSet, Sntrup761, Sntrup1277};
use zeroize::Zeroize;

use self::operations::Inputs;
use self::remains::{Bench, STACK};
use crate::baselines;

/// One small coefficient has the same value in this many runs once in 3⁷ times.
const RUNS: u8 = 8;

const NESTED: &str = "one sweep ran inside another";

/// A quick run has only sntrup761, on the fastest back end.
pub fn run(is_quick: bool) {
    let (bench, mut failures) = (&mut Bench::new(), Vec::new());
    for backend in Backend::available().take(if is_quick { 1 } else { usize::MAX }) {
        if is_quick {
            check::<Sntrup761>(bench, backend, &mut failures);
        } else {
            each_set!(check(bench, backend, &mut failures));
        }
        check_baselines(bench, backend, &mut failures);
        println!("ran {backend}");
    }
    check_heap::<Sntrup761>(bench, &mut failures);
    if !is_quick {
        check_heap::<Sntrup1277>(bench, &mut failures);
    }
    for (name, operation) in ssh::OPERATIONS {
        let found = leftovers(bench, Backend::detect(), operation);
        failures.extend(found.map(|found| format!("SSH, {name}: {found}")));
    }
    assert!(
        failures.is_empty(),
        "secrets left behind:\n{}",
        failures.join("\n")
    );
    for (name, fault) in planted::FAULTS {
        let found = leftovers(bench, Backend::detect(), fault);
        assert!(found.is_some(), "the check missed {name}");
    }
    let nested = leftovers(bench, Backend::detect(), planted::NESTED_SWEEP);
    assert_eq!(nested.as_deref(), Some(NESTED));
    for (place, name) in registers::hiding_places().into_iter().enumerate() {
        let fault = |_, i: &mut Inputs<Sntrup761>| registers::plant(place, &i.encoded[0]);
        let found = leftovers(bench, Backend::detect(), fault);
        assert!(found.is_some(), "the check missed a byte in {name}");
    }
    println!("checked {}", registers::hiding_places().join(", "));
}

fn check<P: ParameterSet>(bench: &mut Bench, backend: Backend, failures: &mut Vec<String>) {
    for (name, operation) in operations::all::<P>() {
        let found = leftovers(bench, backend, operation);
        failures.extend(found.map(|found| format!("{}, {backend}, {name}: {found}", P::NAME)));
    }
}

fn check_heap<P: ParameterSet>(bench: &mut Bench, failures: &mut Vec<String>) {
    for (name, operation) in heap::all::<P>() {
        let found = leftovers(bench, Backend::detect(), operation);
        failures.extend(found.map(|found| format!("{} on the heap, {name}: {found}", P::NAME)));
    }
}

fn check_baselines(bench: &mut Bench, backend: Backend, failures: &mut Vec<String>) {
    for (name, multiply) in baselines::PRODUCTS {
        let found = leftovers::<Sntrup761>(bench, backend, |b, i| {
            let product = &mut [0; _];
            multiply(b, &i.small, product);
            product.zeroize();
        });
        failures.extend(found.map(|found| format!("{backend}, {name}: {found}")));
    }
}

/// Describes what `operation` leaves that depends on its secrets.
fn leftovers<P: ParameterSet>(
    bench: &mut Bench,
    backend: Backend,
    operation: impl Fn(Backend, &mut Inputs<P>),
) -> Option<String> {
    // The inputs keep one address throughout. Run 0 only initialises what is lazy.
    let inputs = &mut Inputs::new(backend, 0);
    nesting::has_nested();
    for seed in 0..=RUNS {
        inputs.reseed(backend, seed);
        bench.run(&mut || operation(backend, inputs));
        if seed <= 1 {
            bench.keep();
        } else if let Some(difference) = bench.difference() {
            return Some(difference);
        }
    }
    nesting::has_nested().then(|| NESTED.into())
}
