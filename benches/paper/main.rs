//! The tables of the OpenSSLNTRU paper: ring arithmetic, the KEM, and batches of 1 to 128 keys.
//!
//! ```text
//! cargo bench --bench paper               # everything, in about three minutes
//! cargo bench --bench paper -- sntrup761  # the names that match
//! cargo bench --bench paper -- batch      # the paper's whole system beside the default one
//! ```

mod systems;

use std::collections::HashMap;
use std::hint::black_box;
use std::time::Duration;

use chacha20::ChaCha12Rng;
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, BenchmarkId, Criterion, SamplingMode};
use rand_core::{Rng, SeedableRng};
use sntrup_arith::{Backend, R3, Ring, Rq, karatsuba, ntt, schonhage};
use sntrup_kem::kem::KeyExport;
use sntrup_kem::{DecapsulationKey, ParameterSet};

fn main() {
    // Constant-time code needs few samples, and there are about two hundred figures to take.
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(600))
        .sample_size(20)
        .nresamples(10_000)
        .configure_from_args();
    let c = &mut criterion;
    tables::<sntrup_arith::Ring653, sntrup_kem::Sntrup653>(c);
    tables::<sntrup_arith::Ring761, sntrup_kem::Sntrup761>(c);
    tables::<sntrup_arith::Ring857, sntrup_kem::Sntrup857>(c);
    tables::<sntrup_arith::Ring953, sntrup_kem::Sntrup953>(c);
    tables::<sntrup_arith::Ring1013, sntrup_kem::Sntrup1013>(c);
    tables::<sntrup_arith::Ring1277, sntrup_kem::Sntrup1277>(c);
    criterion.final_summary();
}

fn tables<R: Ring, P: ParameterSet>(criterion: &mut Criterion) {
    let rng = &mut ChaCha12Rng::seed_from_u64(0);
    small_ring::<R>(Table::new(criterion, P::NAME, "r3"), rng);
    big_ring::<R>(Table::new(criterion, P::NAME, "rq"), rng);
    kem::<P>(Table::new(criterion, P::NAME, "kem"), rng);
    systems::compare::<P>();
}

fn small_ring<R: Ring>(mut table: Table, rng: &mut ChaCha12Rng) {
    let [a, b] = &[small::<R>(rng), small(rng)];
    table.row("mul_karatsuba", |backend| karatsuba::mul(backend, a, b));
    table.row("mul_ntt", |backend| ntt::mul_small(backend, a, b));
    table.row("invert", |backend| a.invert(backend));
    table.row("is_invertible", |backend| a.is_invertible(backend));
}

fn big_ring<R: Ring>(mut table: Table, rng: &mut ChaCha12Rng) {
    let [a, b] = &[big::<R>(rng), big(rng)];
    let small = &small(rng);
    table.row("mul", |backend| a.mul(backend, b));
    table.row("mul_schonhage", |backend| schonhage::mul(backend, a, b));
    table.row("mul_ntt_by_small", |backend| ntt::mul(backend, a, small));
    table.row("invert", |backend| a.invert(backend));
}

fn kem<P: ParameterSet>(mut table: Table, rng: &mut ChaCha12Rng) {
    let first = DecapsulationKey::<P>::try_from_rng(rng).unwrap();
    let (ct, _) = first.encapsulation_key().encapsulate_secret(rng).unwrap();
    let import =
        |backend| DecapsulationKey::<P>::from_bytes_on(backend, &first.to_bytes()).unwrap();
    let keys = HashMap::<_, _>::from_iter(Backend::available().map(|on| (on, import(on))));
    table.row("generate", |backend| {
        DecapsulationKey::<P>::try_from_rng_on(backend, rng).unwrap()
    });
    table.row("encapsulate", |backend| {
        keys[&backend]
            .encapsulation_key()
            .encapsulate_secret_on(backend, rng)
            .unwrap()
    });
    table.row("decapsulate", |backend| {
        keys[&backend].decapsulate_secret_on(backend, &ct).unwrap()
    });
}

struct Table<'a>(BenchmarkGroup<'a, WallTime>);

impl<'a> Table<'a> {
    fn new(criterion: &'a mut Criterion, set: &str, title: &str) -> Self {
        let mut group = criterion.benchmark_group(format!("{set}/{title}"));
        group.sampling_mode(SamplingMode::Flat);
        Self(group)
    }

    /// Times `operation` on each back end.
    fn row<T>(&mut self, name: &str, mut operation: impl FnMut(Backend) -> T) {
        for backend in Backend::available() {
            self.0
                .bench_function(BenchmarkId::new(name, backend), |bencher| {
                    bencher.iter(|| black_box(&mut operation)(backend));
                });
        }
    }
}

fn small<R: Ring>(rng: &mut ChaCha12Rng) -> R3<R> {
    R3::from_coefficients(&centred(R::P, 3, rng)).unwrap()
}

fn big<R: Ring>(rng: &mut ChaCha12Rng) -> Rq<R> {
    Rq::from_coefficients(&centred(R::P, R::Q, rng)).unwrap()
}

fn centred(len: usize, modulus: i16, rng: &mut ChaCha12Rng) -> Vec<i16> {
    (0..len)
        .map(|_| (rng.next_u32() % modulus as u32) as i16 - modulus / 2)
        .collect()
}
