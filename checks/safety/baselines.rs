//! The multipliers that the benchmarks race, under one signature.

use sntrup_arith::{Backend, R3, Ring761};
use sntrup_bench_support::baselines::newhope;
use sntrup_bench_support::baselines::ntru743::{self, Method};
use zeroize::Zeroize;

type Product = [i16; newhope::N];

/// Squares a secret, cut or padded to fit the ring.
type Square = fn(Backend, &R3<Ring761>, &mut Product);

pub const PRODUCTS: [(&str, Square); 5] = [
    ("NTRU743 by Toom", |b, a, out| {
        cyclic(b, Method::Toom, a, out)
    }),
    ("NTRU743 by Toom and schoolbook", |b, a, out| {
        cyclic(b, Method::ToomSchoolbook, a, out)
    }),
    ("NTRU743 by Karatsuba", |b, a, out| {
        cyclic(b, Method::Karatsuba, a, out)
    }),
    ("R/3 by Toom", |b, a, out| {
        ntru743::mul_r3(b, a, a, out.first_chunk_mut().unwrap())
    }),
    ("NewHope", |b, a, out| {
        let padded = &mut [0; newhope::N];
        padded[..a.coefficients().len()].copy_from_slice(a.coefficients());
        newhope::mul(b, padded, padded, out);
        padded.zeroize();
    }),
];

fn cyclic(backend: Backend, method: Method, a: &R3<Ring761>, out: &mut Product) {
    let a = a.coefficients().first_chunk().unwrap();
    ntru743::mul(backend, method, a, a, out.first_chunk_mut().unwrap());
}
