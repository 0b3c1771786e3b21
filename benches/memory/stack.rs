//! Stack depth, found by painting a fibre's stack and seeing how much paint a call disturbs.

use std::io;

use chacha20::ChaCha12Rng;
use rand_core::SeedableRng;
use rustls_sntrup::{SNTRUP653, SNTRUP761, SNTRUP857, SNTRUP953, SNTRUP1013, SNTRUP1277};
use rustls_sntrup::{X25519_SNTRUP761, X25519_SNTRUP857};
use sntrup_arith::internal::Fastest;
use sntrup_batch::internal::generate_on;
use sntrup_kem::internal::{decapsulate_on, encapsulate_on};
use sntrup_kem::kem::KeyExport;
use sntrup_kem::{Backend, DecapsulationKey, EncapsulationKey, ParameterSet};
use sntrup_stack::Probe;

/// The bytes of stack that `operation` writes to, with its result, to within a few words.
pub fn depth<T>(operation: impl FnMut() -> T) -> io::Result<usize> {
    let mut probe = Probe::new(1024)?;
    probe.measure(operation);
    Ok(probe.deepest)
}

pub fn report() -> io::Result<()> {
    println!(
        "Stack in KiB, with the result and the sweep, on {}",
        Backend::detect()
    );
    println!("{:<36}{:>8}{:>12}", "", "used", "documented");
    let pure = [
        SNTRUP653, SNTRUP761, SNTRUP857, SNTRUP953, SNTRUP1013, SNTRUP1277,
    ];
    let groups = [&pure[..], &[X25519_SNTRUP761, X25519_SNTRUP857]].concat();
    for case in sntrup_stack::cases(groups, &crate::libraries::build()?) {
        let probe = &mut Probe::new(1024)?;
        (case.run)(probe);
        if probe.has_outrun_a_sweep {
            println!("The next row has frames below its sweep.");
        }
        println!(
            "{:<36}{:>8.1}{:>12}",
            case.name,
            kib(probe.deepest),
            case.limit
        );
    }

    println!(
        "\n{:<22}{}",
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
