//! sntrup761 with a lone key against RustCrypto's ML-KEM-768, both through the `kem` traits.
//! `scripts/platforms/wasm-bench` runs this under Node.

use chacha20::ChaCha12Rng;
use ml_kem::MlKem768;
use rand_core::SeedableRng;
use sntrup_bench_support::measure::{Work, medians};
use sntrup_kem::kem::{Decapsulate, Encapsulate, Kem, KeyExport, TryKeyInit};
use sntrup_kem::{Backend, Sntrup761};

const ROWS: [&str; 4] = ["Key", "Encapsulate", "Decapsulate", "Whole exchange"];

/// The work of each of [`ROWS`]. A public key passes as bytes.
fn operations<K: Kem<DecapsulationKey: Decapsulate> + 'static>() -> [Work; 4] {
    let [mut a, mut b, mut c] = [1, 2, 3].map(ChaCha12Rng::seed_from_u64);
    let encapsulate = |share: &_, rng: &mut ChaCha12Rng| {
        let key = K::EncapsulationKey::new(share).unwrap();
        key.encapsulate_with_rng(rng)
    };
    let (secret, public) = K::generate_keypair_from_rng(&mut a);
    let share = public.to_bytes();
    let (ciphertext, _) = encapsulate(&share, &mut a);
    [
        Work::new(1, move || K::generate_keypair_from_rng(&mut a)),
        Work::new(1, move || encapsulate(&share, &mut b)),
        Work::new(1, move || secret.decapsulate(&ciphertext)),
        Work::new(1, move || {
            let (secret, public) = K::generate_keypair_from_rng(&mut c);
            let (ciphertext, sent) = encapsulate(&public.to_bytes(), &mut c);
            assert_eq!(secret.decapsulate(&ciphertext), sent);
        }),
    ]
}

fn main() {
    let heading = format!("{}, µs", Backend::detect());
    println!(
        "{heading:<16}{:>12}{:>12}{:>8}",
        "sntrup761", "ML-KEM-768", "Ratio"
    );
    let contenders = operations::<Sntrup761>()
        .into_iter()
        .zip(operations::<MlKem768>());
    for (name, pair) in ROWS.into_iter().zip(contenders) {
        let times = medians(301, <[Work; 2]>::from(pair));
        let (ours, theirs) = (times[0], times[1]);
        println!("{name:<16}{ours:>12.0}{theirs:>12.0}{:>8.2}", ours / theirs);
    }
}
