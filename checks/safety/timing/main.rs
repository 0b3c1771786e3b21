//! Looks for a difference in running time between two classes of secret input.
//!
//! The method is that of "Dude, is my code constant time?": classes take turns at random, slow
//! outliers are cut at several percentiles, and Welch's t-test compares what is left. A large |t|
//! is evidence of a leak, and fails the run. A small one proves nothing.

mod verdict;

use std::hint::black_box;
use std::process::ExitCode;
use std::time::Instant;

use chacha20::ChaCha12Rng;
use rand_core::{Rng, SeedableRng};
use sntrup_kem::kem::{Decapsulate, Encapsulate, Generate};
use sntrup_kem::{Backend, DecapsulationKey, Sntrup761};

use crate::verdict::{Samples, largest_t};

const SAMPLES: usize = 200_000;
/// Inputs are made a group at a time, so that making one does not colour its timing.
const GROUP: usize = 50;

type Key = DecapsulationKey<Sntrup761>;

fn main() -> ExitCode {
    println!("sntrup761 on {}, {SAMPLES} samples each", Backend::detect());
    let key = Key::generate_from_rng(&mut ChaCha12Rng::from_seed([1; 32]));
    let public = key.encapsulation_key();

    let ciphertext = |valid: bool, rng: &mut ChaCha12Rng| {
        let (mut ciphertext, _) = public.encapsulate_with_rng(rng);
        ciphertext[rng.next_u32() as usize % 1000] ^= u8::from(!valid) << 6;
        ciphertext
    };
    let validity = compare(
        "decapsulate: valid or invalid ciphertext",
        ciphertext,
        |c| key.decapsulate(c),
    );

    let others =
        sntrup_batch::generate::<Sntrup761>(64, &mut ChaCha12Rng::from_seed([2; 32])).unwrap();
    let (message, _) = public.encapsulate_with_rng(&mut ChaCha12Rng::from_seed([3; 32]));
    let secret_key = |fixed: bool, rng: &mut ChaCha12Rng| {
        [&others[rng.next_u32() as usize % others.len()], &key][usize::from(fixed)].clone()
    };
    let keys = compare("decapsulate: fixed or random key", secret_key, |key| {
        key.decapsulate(&message)
    });

    let seed = |fixed: bool, rng: &mut ChaCha12Rng| {
        let mut seed = [0; 32];
        rng.fill_bytes(&mut seed);
        seed.map(|byte| byte * u8::from(!fixed))
    };
    let rng = |seed: &[u8; 32]| ChaCha12Rng::from_seed(*seed);
    let r = compare("encapsulate: fixed or random r", seed, |s| {
        public.encapsulate_with_rng(&mut rng(s))
    });
    let f_and_g = compare("generate: fixed or random f and g", seed, |s| {
        Key::generate_from_rng(&mut rng(s))
    });

    let batch = compare("generate two: fixed or random f and g", seed, |s| {
        sntrup_batch::generate::<Sntrup761>(2, &mut rng(s))
    });

    let planted = compare("planted: a branch after encapsulation", seed, |s| {
        black_box(public.encapsulate_with_rng(&mut rng(s)));
        if s[0] == 0 {
            (0..100).for_each(|i| _ = black_box(i));
        }
    });

    match verdict::judge(&[validity, keys, r, f_and_g, batch], planted) {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            eprintln!("FAILED: {reason}");
            ExitCode::FAILURE
        }
    }
}

/// Times `operation` on inputs of two classes, and prints and returns the largest |t|.
fn compare<I, T>(
    name: &str,
    input: impl Fn(bool, &mut ChaCha12Rng) -> I,
    operation: impl Fn(&I) -> T,
) -> f64 {
    let rng = &mut ChaCha12Rng::from_seed([4; 32]);
    let mut samples = Samples::with_capacity(SAMPLES);
    while samples.len() < SAMPLES {
        let classes = [(); GROUP].map(|()| rng.next_u32() & 1 == 1);
        let inputs = Vec::from_iter(classes.map(|class| input(class, rng)));
        for (class, input) in classes.into_iter().zip(&inputs) {
            let start = Instant::now();
            black_box(&operation(black_box(input)));
            samples.push((start.elapsed(), class));
        }
    }
    let t = largest_t(samples);
    println!("{name:<42} |t| = {t:6.1}");
    t
}
