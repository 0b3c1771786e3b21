//! Runs each case on a stack of exactly its limit, above a guard page. An overflow is a `SIGSEGV`.

mod c_library;
mod cases;
mod probe;
mod provider;

use std::hint::black_box;
use std::{env, thread};

use rustls_sntrup::ring::{X25519_SNTRUP761, X25519_SNTRUP857};
use rustls_sntrup::{SNTRUP653, SNTRUP761, SNTRUP857, SNTRUP953, SNTRUP1013, SNTRUP1277};
use sntrup_arith::internal::guarded;
use sntrup_kem::Backend;

use crate::cases::{cases, readme_example};
use crate::probe::Probe;

const USAGE: &str = "usage: stack LIBRARY_DIRECTORY [PERCENT_OF_LIMIT]";

fn main() {
    let directory = env::args().nth(1).expect(USAGE);
    let percent = env::args().nth(2).map_or(100, |n| n.parse().expect(USAGE));
    let pure = [
        SNTRUP653, SNTRUP761, SNTRUP857, SNTRUP953, SNTRUP1013, SNTRUP1277,
    ];
    let groups = [&pure[..], &[X25519_SNTRUP761, X25519_SNTRUP857]].concat();

    println!("{}", Backend::detect());
    for case in cases(groups, directory.as_ref()) {
        let probe = &mut Probe::new(case.limit * percent / 100).unwrap();
        (case.run)(probe);
        let used = probe.deepest as f64 / 1024.;
        println!("  {:<36}{used:>6.1} of {:>3} KiB", case.name, case.limit);
        assert!(
            !probe.has_outrun_a_sweep,
            "{}: frames below the sweep",
            case.name
        );
    }

    let probe = &mut Probe::new(16).unwrap();
    probe.measure(|| guarded(|| _ = black_box(&mut [1u8; 7 << 10])));
    assert!(probe.has_outrun_a_sweep, "a planted frame went unnoticed");

    // A real thread keeps some of its stack for itself.
    let thread = thread::Builder::new().stack_size(128 << 10);
    thread.spawn(readme_example).unwrap().join().unwrap();
}
