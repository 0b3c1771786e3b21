//! The proof that no lane overflows, that every bound stated by [`Lanes::bound`] holds, and that
//! every result is canonical.
//!
//! The real kernels run on ranges, from every centred polynomial. Decoders and samplers emit no
//! others. Kernels that only compare words or shuffle bits have nothing to overflow.
//!
//! [`Lanes::bound`]: crate::simd::Lanes::bound

mod default;
mod paper;
mod plain;
mod primitives;

use std::vec;
use std::vec::Vec;

use crate::invert::invertibility::Series;
use crate::multiply::plan::Plan;
use crate::ring::tables::Layout;
use crate::ring::trinomial::rows;
use crate::simd::{Range, Row};
use crate::{Backend, Ring653, Ring761, Ring857, Ring953, Ring1013, Ring1277};

/// What the tests need of a ring's [`Layout`], as a value.
pub(crate) struct Tables {
    pub(crate) plan: &'static Plan,
    pub(crate) series: &'static [&'static Series],
    pub(crate) invert_mod_3_tightly: fn(Backend, &mut [i16], &mut [Row]) -> Option<i16>,
}

const fn tables<R: Layout>() -> Tables {
    Tables {
        plan: R::PLAN,
        series: R::SERIES,
        invert_mod_3_tightly: R::invert_mod_3_tightly,
    }
}

pub(crate) const RINGS: [&Tables; 6] = [
    &tables::<Ring653>(),
    &tables::<Ring761>(),
    &tables::<Ring857>(),
    &tables::<Ring953>(),
    &tables::<Ring1013>(),
    &tables::<Ring1277>(),
];

/// Calls `$check::<Q>(p)` for each ring.
macro_rules! each_ring {
    ($check:ident) => {
        each_ring!($check: Ring653 Ring761 Ring857 Ring953 Ring1013 Ring1277)
    };
    ($check:ident: $($ring:ident)*) => {{$(
        $check::<{ <crate::$ring as crate::Ring>::Q }>(<crate::$ring as crate::Ring>::P);
    )*}};
}
pub(crate) use each_ring;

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
