//! Races this project against other implementations, on each vector back end that the CPU has.
//!
//! ```text
//! cargo bench --bench peers                          # every race
//! cargo bench --bench peers -- 761                   # those whose title has every word given
//! cargo bench --bench peers -- avx512 761            # only on that back end
//! cargo bench --bench peers --features force-scalar  # portable code against portable code
//! ```
//!
//! `SNTRUP_PEER_LIBRARY` may name shared objects, listed as in `PATH`. One that exports
//! `crypto_kem_SET_avx_keypair`, `_enc`, `_dec` and perhaps `_keypair_batch` joins that set's races.
//! The fastest peers known are libsntrup761, and SUPERCOP's AVX2 code for the other sets.
//!
//! Every contender does the same work, from the same bytes, and drops its keys inside the timing.
//! Through rustls we use the pool and the OS's randomness. In the other races we and `sntrup` draw
//! from a seeded `ChaCha12Rng`. The other contenders take no generator and use their own.

mod aws_lc;
#[cfg(target_arch = "x86_64")]
mod fastest;
mod implementation;
mod library;
mod ours;
mod published;
mod races;
mod report;

use std::env;
use std::path::Path;
use std::process::{Command, ExitCode};

use rustls::crypto::SupportedKxGroup;
use sntrup::SntrupParams;
use sntrup_kem::{Backend, ParameterSet};

use crate::implementation::{Contender, Implementation, assert_interoperable};
use crate::library::Libraries;
use crate::ours::Ours;
use crate::published::SntrupCrate;
use crate::races::Race;

const LIBRARY_VARIABLE: &str = "SNTRUP_PEER_LIBRARY";
const PORTABLE: bool = cfg!(feature = "force-scalar");

fn main() -> ExitCode {
    let libraries = match Libraries::load(&env::var_os(LIBRARY_VARIABLE).unwrap_or_default()) {
        Ok(libraries) => libraries,
        Err(error) => {
            eprintln!("{LIBRARY_VARIABLE}: {error}");
            return ExitCode::FAILURE;
        }
    };

    // Cargo adds flags of its own, such as `--bench`.
    let (chosen, words): (Vec<_>, Vec<_>) = env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .partition(|word| ["avx512", "avx2", "neon"].contains(&word.as_str()));
    let is_chosen = |name: &str| chosen.is_empty() || chosen.iter().any(|word| word == name);

    if is_chosen(backend().name()) {
        let mut races = all_races(&libraries);
        races.retain(|race| words.iter().all(|word| race.title.contains(word)));
        if races.is_empty() {
            println!("No race has {words:?} in its title.");
            return ExitCode::SUCCESS;
        }
        println!("Our back end: {}", backend());
        if PORTABLE {
            println!("`sntrup` is built with force-scalar.");
        }
        report::run(races);
    } else if Backend::available().all(|backend| !is_chosen(backend.name())) {
        println!("NOT RUN: this CPU has none of {chosen:?}.");
    }

    if backend().name() == "avx512" && is_chosen("avx2") {
        return run_capped(&words);
    }
    ExitCode::SUCCESS
}

/// The adapters always take the fastest back end, so AVX2 needs a build that is capped there.
fn run_capped(words: &[String]) -> ExitCode {
    let flags = env::var("RUSTFLAGS").unwrap_or_default() + r#" --cfg sntrup_backend="avx2""#;
    let status = Command::new(env!("CARGO"))
        .args(["bench", "--bench", "peers", "--"])
        .args(words)
        .env("RUSTFLAGS", flags)
        .env(
            "CARGO_TARGET_DIR",
            Path::new(env!("CARGO_TARGET_TMPDIR")).join("capped"),
        )
        .status();
    if status.is_ok_and(|status| status.success()) {
        ExitCode::SUCCESS
    } else {
        eprintln!("The races on AVX2 failed.");
        ExitCode::FAILURE
    }
}

fn all_races(libraries: &Libraries) -> Vec<Race> {
    use {published as pq, rustls_sntrup as tls, sntrup as rs, sntrup_kem as kem};
    let sets = [
        enter::<kem::Sntrup761, rs::Sntrup761Params>(tls::SNTRUP761, pq::Pq761, libraries),
        Vec::from_iter((!PORTABLE).then(races::hybrid)),
        enter::<kem::Sntrup653, rs::Sntrup653Params>(tls::SNTRUP653, pq::Pq653, libraries),
        enter::<kem::Sntrup857, rs::Sntrup857Params>(tls::SNTRUP857, pq::Pq857, libraries),
        enter::<kem::Sntrup953, rs::Sntrup953Params>(tls::SNTRUP953, pq::Pq953, libraries),
        enter::<kem::Sntrup1013, rs::Sntrup1013Params>(tls::SNTRUP1013, pq::Pq1013, libraries),
        enter::<kem::Sntrup1277, rs::Sntrup1277Params>(tls::SNTRUP1277, pq::Pq1277, libraries),
    ];
    sets.into_iter().flatten().collect()
}

fn backend() -> Backend {
    if PORTABLE {
        Backend::PORTABLE
    } else {
        Backend::detect()
    }
}

/// The races of one parameter set, among peers that have been seen to compute the same KEM.
fn enter<P: ParameterSet, S: SntrupParams + Copy>(
    group: &'static dyn SupportedKxGroup,
    pqcrypto: impl Implementation,
    libraries: &Libraries,
) -> Vec<Race> {
    let ours = Ours::<P>::new(backend());
    let sntrup = SntrupCrate::<S>::new();
    assert_interoperable(ours, sntrup);
    if PORTABLE {
        return races::by_operation(P::NAME, &ours, &[&sntrup]);
    }
    assert_interoperable(ours, pqcrypto);
    let library = libraries.find::<P>();
    match library {
        Some(library) => assert_interoperable(ours, library),
        None => println!(
            "{LIBRARY_VARIABLE} has no {}, so its fastest peer is absent.",
            P::NAME
        ),
    }
    let mut peers: Vec<&dyn Contender> = vec![&sntrup, &pqcrypto];
    peers.extend(library.as_ref().map(|library| library as &dyn Contender));

    let mut races = Vec::from(races::in_production::<P>(group, &peers));
    races.extend(races::by_operation(P::NAME, &ours, &peers));
    races
}
