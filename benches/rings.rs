//! One product in each of the rings of NTRU Prime, NTRU743 and NewHope.
//!
//! ```text
//! cargo bench --bench rings
//! ```
//!
//! NTRU743's paper reports that its method with AVX2 is 2.23 times as fast as five levels of Karatsuba
//! without it. Most of that is the vector instructions, so here both have them. The method leaves 105
//! products of 32 coefficients where Karatsuba leaves 243 of 24, which saves only a factor of 1.30 in
//! multiplications. Ours has two more levels of Karatsuba inside the 105, and is timed with and without.

use std::array::from_fn;
use std::collections::HashMap;
use std::hint::black_box;

use chacha20::ChaCha12Rng;
use rand_core::{Rng, SeedableRng};
use sntrup_arith::{Backend, R3, Ring, Ring761, Rq, karatsuba, ntt};
use sntrup_bench_support::baselines::ntru743::{self, Method};
use sntrup_bench_support::baselines::{newhope, schoolbook};

use sntrup_bench_support::measure::{Work, medians};

const ROUNDS: usize = 301;

const R3_KARATSUBA: &str = "R/3: the 5-way split and Karatsuba";
const R3_TOOM: &str = "R/3: NTRU743's method";
const RQ_DEFAULT: &str = "R/q: our default";
const RQ_NTT: &str = "R/q: big × small by two NTTs";
const TOOM: &str = "NTRU743: Karatsuba, Toom-4, Toom-3";
const PLAIN_TOOM: &str = "NTRU743: the same, schoolbook pieces";
const FIVE_LEVELS: &str = "NTRU743: five levels of Karatsuba";
const AS_IN_PAPER: &str = "NTRU743: the same, without AVX2";
const NEWHOPE: &str = "NewHope: NTT";

type Contender = (&'static str, Work);

fn main() {
    println!("Medians of {ROUNDS} alternating samples, each product with its wiping.");
    for backend in Backend::available() {
        // The baselines have no other code, so the race would be unfair.
        if ["avx2", "portable"].contains(&backend.name()) {
            race(backend);
        } else {
            println!("\nNOT RUN: {backend}, which the other schemes' multipliers do not use");
        }
    }
}

fn race(backend: Backend) {
    let rng = &mut ChaCha12Rng::seed_from_u64(0);
    let contenders = ntru_prime(backend, rng)
        .into_iter()
        .chain(others(backend, rng));
    let (names, work): (Vec<_>, Vec<_>) = contenders.unzip();
    let times = medians(ROUNDS, work);
    println!("\n{backend:<46}{:>8}{:>14}", "µs", "of the first");
    for (name, time) in names.iter().zip(&times) {
        println!("  {name:<44}{time:>8.2}{:>14.2}", time / times[0]);
    }

    let times: HashMap<_, _> = names.into_iter().zip(times).collect();
    let ratio = |title: &str, a, b| {
        println!("  {title:<44}{:>8.2}", times[a] / times[b]);
    };
    println!("{:>54}", "ratio");
    ratio("NTRU743: speed-up over five levels", FIVE_LEVELS, TOOM);
    ratio("The same, with schoolbook pieces", FIVE_LEVELS, PLAIN_TOOM);
    ratio("NewHope: time, of our two NTTs'", NEWHOPE, RQ_NTT);
    ratio(
        "NTRU743's method in R/3: time, of ours",
        R3_TOOM,
        R3_KARATSUBA,
    );
    if backend != Backend::PORTABLE {
        ratio(
            "NTRU743: speed-up over those without AVX2",
            AS_IN_PAPER,
            TOOM,
        );
    }
}

fn ntru_prime(backend: Backend, rng: &mut ChaCha12Rng) -> [Contender; 4] {
    let [a, b] = random::<{ Ring761::P }>(Ring761::Q, rng);
    let [f, g] = random::<{ Ring761::P }>(3, rng);
    let ab = &schoolbook::ntru_prime(&a, &b, Ring761::Q);
    let af = &schoolbook::ntru_prime(&a, &f, Ring761::Q);
    let fg = &schoolbook::ntru_prime(&f, &g, 3);
    let [a, b] = [a, b].map(|c| leak(Rq::<Ring761>::from_coefficients(&c).unwrap()));
    let [f, g] = [f, g].map(|c| leak(R3::<Ring761>::from_coefficients(&c).unwrap()));

    let rq = checked(ab, Rq::coefficients, move || a.mul(backend, b));
    let ntt = checked(af, Rq::coefficients, move || ntt::mul(backend, a, f));
    let split = checked(fg, R3::coefficients, move || karatsuba::mul(backend, f, g));
    let toom = baseline(fg, move |out| ntru743::mul_r3(backend, f, g, out));
    [
        (RQ_DEFAULT, rq),
        (RQ_NTT, ntt),
        (R3_KARATSUBA, split),
        (R3_TOOM, toom),
    ]
}

fn others(backend: Backend, rng: &mut ChaCha12Rng) -> [Contender; 5] {
    let [a, b] = random(ntru743::Q, rng).map(leak);
    let ab = &schoolbook::ntru743(a, b);
    let by = |backend, method| baseline(ab, move |out| ntru743::mul(backend, method, a, b, out));

    let [a, b] = random(newhope::Q, rng).map(leak);
    let ab = &schoolbook::newhope(a, b);
    let ntt = baseline(ab, move |out| newhope::mul(backend, a, b, out));
    [
        (TOOM, by(backend, Method::Toom)),
        (PLAIN_TOOM, by(backend, Method::ToomSchoolbook)),
        (FIVE_LEVELS, by(backend, Method::Karatsuba)),
        (AS_IN_PAPER, by(Backend::PORTABLE, Method::Karatsuba)),
        (NEWHOPE, ntt),
    ]
}

/// Work that has given the `expected` product once.
fn checked<T>(
    expected: &[i16],
    coefficients: fn(&T) -> &[i16],
    multiply: impl Fn() -> T + 'static,
) -> Work {
    assert_eq!(coefficients(&multiply()), expected);
    Work::new(1, move || black_box(&multiply)())
}

/// The same for a multiplier that fills an array.
fn baseline<const N: usize>(expected: &[i16], multiply: impl Fn(&mut [i16; N]) + 'static) -> Work {
    checked(expected, <[i16; N]>::as_slice, move || {
        let mut product = [0; N];
        multiply(&mut product);
        product
    })
}

/// Two polynomials with centred coefficients modulo `q`.
fn random<const N: usize>(q: i16, rng: &mut ChaCha12Rng) -> [[i16; N]; 2] {
    from_fn(|_| from_fn(|_| (rng.next_u32() % q as u32) as i16 - q / 2))
}

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}
