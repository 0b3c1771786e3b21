//! One product in each of the rings of NTRU Prime, NTRU743 and NewHope.
//!
//! ```text
//! cargo bench --bench rings
//! ```

mod measure;

use std::array::from_fn;
use std::hint::black_box;

use chacha20::ChaCha12Rng;
use rand_core::{Rng, SeedableRng};
use sntrup_arith::{Backend, R3, Ring, Ring761, Rq, karatsuba, ntt};
use sntrup_baselines::ntru743::{self, Method};
use sntrup_baselines::{newhope, schoolbook};

use crate::measure::{Work, medians, verdict};

const ROUNDS: usize = 501;

/// What "Optimizing polynomial convolution for NTRUEncrypt" gained over five levels of Karatsuba.
const PAPER_SPEED_UP: f64 = 2.23;

fn main() {
    // The baselines have no other back ends.
    let has_baselines = |backend: &Backend| ["avx2", "portable"].contains(&backend.name());
    println!("Medians of {ROUNDS} alternating samples, each product with its wiping.");
    Backend::available().filter(has_baselines).for_each(race);
}

fn race(backend: Backend) {
    let (names, work): (Vec<_>, Vec<_>) = contenders(backend).into_iter().unzip();
    let times = medians(ROUNDS, work);
    println!("\n{backend:<56}{:>8}", "µs");
    for (name, time) in names.iter().zip(&times) {
        println!("  {name:<54}{time:>8.2}");
    }

    let [
        _,
        two_primes,
        r3,
        _,
        r3_toom,
        toom,
        plain_toom,
        five_levels,
        newhope,
    ] = times.try_into().unwrap();
    let line = |name: &str, ratio: f64, target: Option<(String, bool)>| {
        print!("  {name:<54}{ratio:>8.2}");
        match target.filter(|_| backend != Backend::PORTABLE) {
            Some((target, met)) => println!("  target {target}: {}", verdict(met)),
            None => println!(),
        }
    };
    println!("{:>64}", "ratio");
    let speed_up = five_levels / toom;
    let target = (
        format!("at least {PAPER_SPEED_UP}"),
        speed_up >= PAPER_SPEED_UP,
    );
    line(
        "NTRU743: Toom's speed over Karatsuba's",
        speed_up,
        Some(target),
    );
    line(
        "The same with schoolbook pieces",
        five_levels / plain_toom,
        None,
    );
    let cost = newhope / two_primes;
    let target = ("at most 1".into(), cost <= 1.0);
    line(
        "NewHope's time over that of our two NTTs",
        cost,
        Some(target),
    );
    line(
        "R/3: the time of NTRU743's method over our default's",
        r3_toom / r3,
        None,
    );
}

fn contenders(backend: Backend) -> [(&'static str, Work); 9] {
    const P: usize = Ring761::P;
    let rng = &mut ChaCha12Rng::seed_from_u64(0);

    let [a, b] = random::<P>(Ring761::Q, rng);
    let [f, g] = random::<P>(3, rng);
    let big_product = &schoolbook::ntru_prime(&a, &b, Ring761::Q);
    let mixed_product = &schoolbook::ntru_prime(&a, &f, Ring761::Q);
    let small_product = &schoolbook::ntru_prime(&f, &g, 3);
    let [a, b] = [a, b].map(|c| leak(Rq::<Ring761>::from_coefficients(&c).unwrap()));
    let [f, g] = [f, g].map(|c| leak(R3::<Ring761>::from_coefficients(&c).unwrap()));

    let [u, v] = random(ntru743::Q, rng).map(leak);
    let cyclic = |method| {
        let expected = &schoolbook::ntru743(u, v);
        baseline(expected, move |out| {
            ntru743::mul(backend, method, u, v, out)
        })
    };
    let [s, t] = random(newhope::Q, rng).map(leak);

    [
        (
            "NTRU Prime, R/q: our default",
            checked(big_product, Rq::coefficients, move || a.mul(backend, b)),
        ),
        (
            "NTRU Prime, R/q: big × small by two NTTs",
            checked(mixed_product, Rq::coefficients, move || {
                ntt::mul(backend, a, f)
            }),
        ),
        (
            "NTRU Prime, R/3: our default",
            checked(small_product, R3::coefficients, move || f.mul(backend, g)),
        ),
        (
            "NTRU Prime, R/3: 5-way split and Karatsuba",
            checked(small_product, R3::coefficients, move || {
                karatsuba::mul(backend, f, g)
            }),
        ),
        (
            "NTRU Prime, R/3: NTRU743's method",
            baseline(small_product, move |out| {
                ntru743::mul_r3(backend, f, g, out)
            }),
        ),
        (
            "NTRU743: Karatsuba, Toom-4 and Toom-3",
            cyclic(Method::Toom),
        ),
        (
            "NTRU743: the same with schoolbook pieces",
            cyclic(Method::ToomSchoolbook),
        ),
        (
            "NTRU743: five levels of Karatsuba",
            cyclic(Method::Karatsuba),
        ),
        (
            "NewHope: NTT",
            baseline(&schoolbook::newhope(s, t), move |out| {
                newhope::mul(backend, s, t, out)
            }),
        ),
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
