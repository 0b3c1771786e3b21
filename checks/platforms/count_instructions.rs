//! Each operation of sntrup761 once, between marks that an instruction trace shows.

use std::hint::black_box;

use chacha20::ChaCha12Rng;
use rand_core::SeedableRng;
use sntrup_arith::internal::{Arithmetic, Fastest, Layout, zeros};
use sntrup_arith::{R3, Ring, Ring761, Rq, karatsuba, ntt, schonhage};
use sntrup_batch::internal::generate_on;
use sntrup_kem::internal::encapsulate_on;
use sntrup_kem::{Backend, DecapsulationKey, ParameterSet, Sntrup761};

/// Prints the back end and the name of each operation, in the order of the marks.
fn main() {
    for backend in Backend::available() {
        kem(backend);
        arithmetic(backend);
    }
}

fn kem(backend: Backend) {
    let rng = &mut ChaCha12Rng::from_seed([3; 32]);
    let keys = marked(backend, "32 keys in a batch", || {
        generate_on::<Sntrup761, Fastest>(backend, 32, rng).unwrap()
    });
    marked(backend, "Key alone", || {
        DecapsulationKey::<Sntrup761>::try_from_rng_on(backend, rng).unwrap()
    });
    let public = keys[0].encapsulation_key().as_bytes();
    let (ciphertext, sent) = marked(backend, "Encapsulate, from key bytes", || {
        encapsulate_on::<Sntrup761, Fastest>(backend, public, rng).unwrap()
    });
    let received = marked(backend, "Decapsulate, parsed key", || {
        keys[0].decapsulate_secret_on(backend, &ciphertext).unwrap()
    });
    assert_eq!(received, sent);
}

fn arithmetic(backend: Backend) {
    let small = &R3::<Ring761>::from_coefficients(&[1; Ring761::P]).unwrap();
    let big = &Rq::from(small);
    marked(backend, "Product in R/q", || big.mul(backend, big));
    marked(backend, "Schönhage", || schonhage::mul(backend, big, big));
    marked(backend, "Two NTTs", || ntt::mul(backend, big, small));
    marked(backend, "Karatsuba", || {
        karatsuba::mul(backend, small, small)
    });
    marked(backend, "Rq::invert", || big.invert(backend));
    marked(backend, "R3::invert", || small.invert(backend));

    let (scratch, digests) = (
        &mut zeros::<<Ring761 as Layout>::LightRows>(),
        &mut [[0; 32]; 4],
    );
    let keys = [&[0; Sntrup761::ENCAPSULATION_KEY_LEN][..]; 4];
    marked(backend, "Four hashes of a key", || {
        let ring = &mut Arithmetic::<Ring761>::new(backend, scratch);
        ring.hasher().hash_each(0, keys.into_iter().zip(digests));
    });
}

fn marked<T>(backend: Backend, name: &str, operation: impl FnOnce() -> T) -> T {
    println!("{backend}\t{name}");
    trace_begins();
    let result = black_box(operation());
    trace_ends();
    result
}

// Their bodies differ so that the compiler does not merge them.

#[inline(never)]
fn trace_begins() {
    black_box(true);
}

#[inline(never)]
fn trace_ends() {
    black_box(false);
}
