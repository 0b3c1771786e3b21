//! The proof that no lane overflows, that every bound stated by [`Lanes::bound`] holds, and that
//! every result is canonical.
//!
//! The real kernels run on ranges, from every centred polynomial. Decoders and samplers emit no
//! others. Kernels that only compare words or shuffle bits have nothing to overflow.
//!
//! [`Lanes::bound`]: crate::simd::Lanes::bound

mod default;
mod paper;
mod primitives;

use std::vec;
use std::vec::Vec;

use crate::ring::tables::{Layout, Tables};
use crate::ring::trinomial::rows;
use crate::simd::{Range, Row};
use crate::{Ring653, Ring761, Ring857, Ring953, Ring1013, Ring1277};

pub(crate) const RINGS: [&Tables; 6] = [
    Ring653::TABLES,
    Ring761::TABLES,
    Ring857::TABLES,
    Ring953::TABLES,
    Ring1013::TABLES,
    Ring1277::TABLES,
];

/// Each `p` and `q`.
fn parameters() -> [(usize, i16); 6] {
    RINGS.map(|tables| (tables.plan.p, tables.plan.modulus.q))
}

/// Rows that may hold anything, as scratch space does.
fn dirty(len: usize) -> Vec<Row<Range>> {
    vec![[Range::ANY; 16]; len]
}

/// Every polynomial of `p` coefficients up to `limit` in size.
fn every(p: usize, limit: i16) -> Vec<Row<Range>> {
    let mut poly = vec![[0.into(); 16]; rows(p)];
    poly.as_flattened_mut()[..p].fill(Range::within(limit));
    poly
}

#[track_caller]
fn assert_canonical(poly: &[Row<Range>], p: usize, limit: i16) {
    let allowed = every(p, limit);
    assert_eq!(poly.len(), allowed.len());
    for (allowed, lane) in allowed.as_flattened().iter().zip(poly.as_flattened()) {
        assert!(
            allowed.contains(*lane),
            "p = {p}: {lane:?} is outside {allowed:?}"
        );
    }
}
