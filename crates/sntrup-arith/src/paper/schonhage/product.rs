//! Schönhage's transform, around the products in `K`.

use super::nussbaumer::{self, Segment};
use super::rotation::{self, Roots};
use crate::ring::modulus::{Modulus, Twiddle};
use crate::ring::trinomial::{Reduction, reduce_product};
use crate::simd::backend::entry;
use crate::simd::{Factor, Modulo, Row, Shuffle, pass};

/// `n` and `m`.
const fn sizes(p: usize) -> (usize, usize) {
    match p.div_ceil(32) {
        ..=24 => (32, 16),
        25..=32 => (32, 32),
        33..=40 => (64, 16),
        _ => panic!("the transform is too short"),
    }
}

/// The scratch rows that [`mul`] needs: the values of both operands, and room to multiply those.
pub(crate) const fn scratch_rows(p: usize) -> usize {
    let (n, m) = sizes(p);
    2 * 4 * (n + m) + nussbaumer::SCRATCH_ROWS
}

/// The constants of one ring.
pub(crate) struct Shape {
    p: usize,
    modulus: Modulus,
    n: usize,
    m: usize,
    /// Take the residues modulo `yⁿ + 1` and `yᵐ − 1`, as the transforms leave them, to `u/2`
    /// and `v/2`.
    scales: [Twiddle; 2],
}

impl Shape {
    pub(crate) const fn new(p: usize, q: i16) -> Self {
        let (n, m) = sizes(p);
        let modulus = Modulus::new(q);
        Self {
            p,
            modulus,
            n,
            m,
            scales: [Self::scale(&modulus, n), Self::scale(&modulus, m)],
        }
    }

    /// Halves, and undoes the factors left by the products in `K` and by a transform of `size`.
    const fn scale(modulus: &Modulus, size: usize) -> Twiddle {
        let excess = 1 + size.ilog2() as i32 + nussbaumer::LOG_FACTOR;
        modulus.twiddle(modulus.pow(2, -excess))
    }
}

entry!(narrow mul_on = mul(
    shape: &Shape, operands: [&[Row]; 2], scratch: &mut [Row], reduction: Reduction, out: &mut [Row]
));

/// Multiplies in R/q. The operands and the product are centred.
pub(crate) fn mul<S: Shuffle>(
    s: S,
    shape: &Shape,
    [a, b]: [&[Row<S::Lane>]; 2],
    scratch: &mut [Row<S::Lane>],
    reduction: Reduction,
    out: &mut [Row<S::Lane>],
) {
    let points = shape.n + shape.m;
    let (values, scratch) = scratch.split_at_mut(2 * 4 * points);
    values.as_flattened_mut().fill(0.into());
    let (a_at, b_at) = values.as_chunks_mut().0.split_at_mut(points);
    evaluate(s, shape, a_at, a);
    evaluate(s, shape, b_at, b);
    nussbaumer::mul_each(s, a_at, b_at, scratch, &shape.modulus);
    interpolate(s, shape, a_at);

    let full = b_at.as_flattened_mut();
    join_segments(s, full, a_at, &shape.modulus);
    reduce_product(
        s,
        out,
        full.as_flattened(),
        (shape.p, &shape.modulus),
        reduction,
    );
}

/// Transforms centred coefficients into centred `values`, which start as zeros.
fn evaluate<S: Shuffle>(s: S, shape: &Shape, values: &mut [Segment<S::Lane>], a: &[Row<S::Lane>]) {
    let (u, v) = values.split_at_mut(shape.n);
    pass!(s, {
        let m = Modulo::new(s, &shape.modulus);
        for (i, row) in a.iter().enumerate() {
            // There are at most n segments, so only v wraps around.
            u[i >> 1][i & 1] = *row;
            let wrapped = &mut v[(i >> 1) & (shape.m - 1)][i & 1];
            s.store(wrapped, s.reduce(s.add(s.load(wrapped), s.load(row)), m));
        }
    });
    let (u, v) = values.split_at_mut(shape.n);
    rotation::forward(s, u, Roots::Negacyclic, &shape.modulus);
    rotation::forward(s, v, Roots::Cyclic, &shape.modulus);
}

/// Turns centred values into the segments of the product, with lanes of at most `2q` in size.
fn interpolate<S: Shuffle>(s: S, shape: &Shape, values: &mut [Segment<S::Lane>]) {
    let (u, v) = values.split_at_mut(shape.n);
    rotation::inverse(s, u, Roots::Negacyclic, &shape.modulus);
    rotation::inverse(s, v, Roots::Cyclic, &shape.modulus);
    let (u, v) = (u.as_flattened_mut(), v.as_flattened_mut());
    pass!(s, {
        let m = Modulo::new(s, &shape.modulus);
        let u_scale = Factor::splat(s, &shape.scales[0]);
        let v_scale = Factor::splat(s, &shape.scales[1]);
        let period = v.len();
        for (i, v_row) in v.iter_mut().enumerate() {
            // At most five terms, each below 3q/4.
            let mut w = s.mul_mod(s.load(v_row), v_scale, m);
            let mut j = i;
            while let Some(u_row) = u.get_mut(j) {
                let half_u = s.mul_mod(s.load(u_row), u_scale, m);
                s.bound(&[half_u], m, |q| 0.75 * q);
                s.store(u_row, s.add(half_u, half_u));
                w = s.sub(w, half_u);
                j += period;
            }
            let w = s.reduce(w, m);
            s.store(v_row, w);
            let u_row = &mut u[i];
            s.store(u_row, s.add(s.load(u_row), w));
        }
    });
}

/// Substitutes `x³²` for `y`, so that each segment overlaps the next. The result is centred.
///
/// The product has fewer than `n + m` segments, so nothing is lost from the end.
fn join_segments<S: Shuffle>(
    s: S,
    joined: &mut [Row<S::Lane>],
    segments: &[Segment<S::Lane>],
    modulus: &Modulus,
) {
    pass!(s, {
        let m = Modulo::new(s, modulus);
        let mut overlap = [s.splat(0); 2];
        for (rows, segment) in joined.as_chunks_mut::<2>().0.iter_mut().zip(segments) {
            s.bound(&s.load_rows::<4>(segment), m, |q| 2. * q);
            for i in 0..2 {
                s.store(
                    &mut rows[i],
                    s.reduce(s.add(s.load(&segment[i]), overlap[i]), m),
                );
                overlap[i] = s.load(&segment[i + 2]);
            }
        }
    });
}
