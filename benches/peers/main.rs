//! Races this project against other implementations, and prints each ratio beside its target.
//!
//! ```text
//! cargo bench --bench peers                          # every race
//! cargo bench --bench peers -- 761                   # those whose title has every word given
//! cargo bench --bench peers --features force-scalar  # portable code against portable code
//! ```
//!
//! `SNTRUP_PEER_LIBRARY` may name shared objects, listed as in `PATH`. One that exports
//! `crypto_kem_SET_avx_keypair`, `_enc`, `_dec` and perhaps `_keypair_batch` joins that set's races.
//! The fastest peers known are libsntrup761, and SUPERCOP's AVX2 code for the other sets.
//!
//! Every contender does the same work, from the same bytes, and drops its keys inside the timing.
//! We and `sntrup` draw from ChaCha12. The others take no generator and use their own.

#[path = "../measure/mod.rs"]
mod measure;

mod aws_lc;
mod implementation;
mod library;
mod ours;
mod published;
mod races;
mod report;

use std::env;
use std::process::ExitCode;

use sntrup::SntrupParams;
use sntrup_kem::{Backend, ParameterSet};

use crate::implementation::{Implementation, assert_interoperable};
use crate::library::Libraries;
use crate::ours::Ours;
use crate::published::SntrupCrate;
use crate::races::{Field, Race};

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

    let mut races = {
        use {published as pq, sntrup as rs, sntrup_kem as kem};
        Vec::from_iter(
            [
                enter::<kem::Sntrup761, rs::Sntrup761Params>(pq::Pq761, &libraries),
                enter::<kem::Sntrup653, rs::Sntrup653Params>(pq::Pq653, &libraries),
                enter::<kem::Sntrup857, rs::Sntrup857Params>(pq::Pq857, &libraries),
                enter::<kem::Sntrup953, rs::Sntrup953Params>(pq::Pq953, &libraries),
                enter::<kem::Sntrup1013, rs::Sntrup1013Params>(pq::Pq1013, &libraries),
                enter::<kem::Sntrup1277, rs::Sntrup1277Params>(pq::Pq1277, &libraries),
            ]
            .into_iter()
            .flatten(),
        )
    };
    // Cargo adds flags of its own, such as `--bench`.
    let words: Vec<_> = env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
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
    ExitCode::SUCCESS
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
    pqcrypto: impl Implementation,
    libraries: &Libraries,
) -> Vec<Race> {
    let ours = Ours::<P>::new(backend());
    let sntrup = SntrupCrate::<S>::new();
    assert_interoperable(ours, sntrup);
    if PORTABLE {
        return races::portable(P::NAME, &ours, &sntrup);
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
    let library = library.as_ref().map(|library| library as _);
    Field {
        set: P::NAME,
        ours: &ours,
        sntrup: &sntrup,
        pqcrypto: &pqcrypto,
        library,
    }
    .races()
}
