//! Races this project against other implementations, and prints each ratio beside its target.
//!
//! ```text
//! cargo bench --bench peers                          # every race
//! cargo bench --bench peers -- 761                   # those whose title has every word given
//! cargo bench --bench peers --features force-scalar  # portable code against portable code
//! ```
//!
//! `SNTRUP_PEER_LIBRARY` may name a shared object with libsntrup761's interface, the fastest peer
//! known. It then joins the sntrup761 races. The other sets meet only the two crates, so a target
//! against "the fastest of these" is easier there than one against the designers' latest code.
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
use crate::library::Library;
use crate::ours::Ours;
use crate::published::SntrupCrate;
use crate::races::{Field, Race};

const LIBRARY_VARIABLE: &str = "SNTRUP_PEER_LIBRARY";
const PORTABLE: bool = cfg!(feature = "force-scalar");

fn main() -> ExitCode {
    let library = match env::var_os(LIBRARY_VARIABLE).map(Library::load).transpose() {
        Ok(library) => library,
        Err(error) => {
            eprintln!("{LIBRARY_VARIABLE}: {error}");
            return ExitCode::FAILURE;
        }
    };

    let mut races = {
        use {published as pq, sntrup as rs, sntrup_kem as kem};
        Vec::from_iter(
            [
                enter::<kem::Sntrup761, rs::Sntrup761Params>(pq::Pq761, library),
                enter::<kem::Sntrup653, rs::Sntrup653Params>(pq::Pq653, None),
                enter::<kem::Sntrup857, rs::Sntrup857Params>(pq::Pq857, None),
                enter::<kem::Sntrup953, rs::Sntrup953Params>(pq::Pq953, None),
                enter::<kem::Sntrup1013, rs::Sntrup1013Params>(pq::Pq1013, None),
                enter::<kem::Sntrup1277, rs::Sntrup1277Params>(pq::Pq1277, None),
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
    } else if library.is_none() {
        println!("{LIBRARY_VARIABLE} is not set, so the fastest peer known is not in the race.");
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
    library: Option<Library>,
) -> Vec<Race> {
    let ours = Ours::<P>::new(backend());
    let sntrup = SntrupCrate::<S>::new();
    assert_interoperable(ours, sntrup);
    if PORTABLE {
        return races::portable(P::NAME, &ours, &sntrup);
    }
    assert_interoperable(ours, pqcrypto);
    if let Some(library) = library {
        assert_interoperable(ours, library);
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
