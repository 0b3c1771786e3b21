//! The transform and its inverse, both by Gentleman–Sande butterflies.
//!
//! With ψ of order 2048, [`forward`] multiplies coefficient `i` by ψⁱ and takes a cyclic transform.
//! That leaves the values at the odd powers of ψ, in bit-reversed order. [`inverse`] starts from
//! that order, and its constants undo the ψⁱ too, so nothing is ever bit-reversed.
//!
//! A pass does two of the ten layers. The four layers that would pair lanes of one row work on
//! transposed 16 × 16 tiles instead. Between passes every value is at most [`LOOSE`].

use super::field::{Factors, LOOSE, RADIX, canonical, mul_by, reduce};
use super::{N, Q, ROWS};
use crate::baselines::simd::{Row, Simd, pass, transpose};

/// The paper calls this γ.
const PSI: i32 = 7;

/// ψ⁰ to ψ²⁰⁴⁷.
static POWERS: [i32; 2 * N] = {
    let (mut powers, mut i) = ([1; 2 * N], 1);
    while i < 2 * N {
        powers[i] = powers[i - 1] * PSI % Q as i32;
        i += 1;
    }
    assert!(powers[N] == Q as i32 - 1);
    powers
};

static TWIST: [Factors; ROWS] = {
    let (mut twist, mut row) = ([Factors::new([0; 16]); ROWS], 0);
    while row < ROWS {
        twist[row] = Factors::new(POWERS.as_chunks().0[row]);
        row += 1;
    }
    twist
};

/// Undoes the factor `n` of the transforms, and the `1/2¹⁶` of a product. `1/n` is `−12`.
static SCALE: Factors = Factors::new([(Q as i32 - 12) * RADIX % Q as i32; 16]);

/// Evaluates any `poly`. `scratch` is overwritten.
pub fn forward<S: Simd>(
    s: S,
    poly: &[i16; N],
    values: &mut [Row; ROWS],
    scratch: &mut [Row; ROWS],
) {
    pass!(s, {
        for ((out, row), twist) in scratch.iter_mut().zip(poly.as_chunks().0).zip(&TWIST) {
            s.store(out, mul_by(s, s.load(row), twist));
        }
        const { &Pass::forward(256) }.run(s, scratch);
        const { &Pass::forward(64) }.run(s, scratch);
        const { &Pass::forward(16) }.run(s, scratch);
        transpose_tiles(s, scratch, values);
        const { &Pass::forward(4) }.run(s, values);
        const { &Pass::forward(1) }.run(s, values);
    });
}

/// Interpolates products from [`mul`](super::field::mul), to coefficients from 0 to `q − 1`.
pub fn inverse<S: Simd>(
    s: S,
    values: &mut [Row; ROWS],
    poly: &mut [i16; N],
    scratch: &mut [Row; ROWS],
) {
    pass!(s, {
        const { &Pass::inverse(1) }.run(s, values);
        const { &Pass::inverse(4) }.run(s, values);
        transpose_tiles(s, values, scratch);
        const { &Pass::inverse(16) }.run(s, scratch);
        const { &Pass::inverse(64) }.run(s, scratch);
        const { &Pass::inverse(256) }.run(s, scratch);
        for (out, row) in poly.as_chunks_mut().0.iter_mut().zip(scratch) {
            s.store(out, canonical(s, mul_by(s, s.load(row), &SCALE)));
        }
    });
}

#[inline(always)]
fn transpose_tiles<S: Simd>(s: S, from: &[Row; ROWS], to: &mut [Row; ROWS]) {
    for tile in 0..ROWS >> 4 {
        transpose(s, &from[16 * tile..], 1, &mut to[16 * tile..], 1);
    }
}

/// Two layers, as sixteen groups of four rows.
struct Pass {
    /// How many rows apart the first layer's pairs are, and the second's.
    gaps: [usize; 2],
    /// For each group, the constants of the first layer's two butterflies, then the second's one.
    factors: [[Factors; 3]; 16],
}

impl Pass {
    /// The layers that pair coefficients `2·near` apart, then `near` apart.
    const fn forward(near: usize) -> Self {
        Self::new([2 * near, near])
    }

    const fn inverse(near: usize) -> Self {
        Self::new([near, 2 * near])
    }

    const fn new(distances: [usize; 2]) -> Self {
        let [first, second] = distances;
        let (is_forward, transposed) = (first > second, first < 16);
        let gaps = if transposed {
            distances
        } else {
            [first / 16, second / 16]
        };
        let mut factors = [[Factors::new([0; 16]); 3]; 16];
        let mut group = 0;
        while group < 16 {
            let row = first_row(gaps, group);
            factors[group] = [
                butterfly_factors(is_forward, first, row),
                butterfly_factors(is_forward, first, row + gaps[1]),
                butterfly_factors(is_forward, second, row),
            ];
            group += 1;
        }
        Self { gaps, factors }
    }

    #[inline(always)]
    fn run<S: Simd>(&self, s: S, rows: &mut [Row; ROWS]) {
        // The largest sum below adds a reduced value to an unreduced sum of two.
        const _: () = assert!(LOOSE.checked_mul(3).is_some());
        let [first, second] = self.gaps;
        for (group, [u, v, w]) in self.factors.iter().enumerate() {
            let i = first_row(self.gaps, group);
            let [i0, i1, i2, i3] = [i, i + second, i + first, i + first + second];
            let (x0, x2) = butterfly(s, s.load(&rows[i0]), s.load(&rows[i2]), u);
            let (x1, x3) = butterfly(s, s.load(&rows[i1]), s.load(&rows[i3]), v);
            let (y0, y1) = butterfly(s, reduce(s, x0), x1, w);
            let (y2, y3) = butterfly(s, x2, x3, w);
            s.store(&mut rows[i0], reduce(s, y0));
            s.store(&mut rows[i1], y1);
            s.store(&mut rows[i2], reduce(s, y2));
            s.store(&mut rows[i3], y3);
            // Or the compiler vectorises the portable code across groups, which is twice as slow.
            std::hint::black_box(());
        }
    }
}

/// `a + b`, unreduced, and `(a − b)·w`.
#[inline(always)]
fn butterfly<S: Simd>(s: S, a: S::Vector, b: S::Vector, w: &Factors) -> (S::Vector, S::Vector) {
    (s.add(a, b), mul_by(s, s.sub(a, b), w))
}

/// The number of `group`, with zeros put in at the two bits that `gaps` set.
#[inline(always)]
const fn first_row([a, b]: [usize; 2], group: usize) -> usize {
    let below = (if a < b { a } else { b }) - 1;
    (group & below) | (group & !below) << 2
}

/// The constants of the butterflies between `row` and the coefficients `distance` further on.
const fn butterfly_factors(is_forward: bool, distance: usize, row: usize) -> Factors {
    let (mut residues, mut lane) = ([0; 16], 0);
    while lane < 16 {
        let i = if distance < 16 {
            256 * (row / 16) + 16 * lane + row % 16
        } else {
            16 * row + lane
        };
        residues[lane] = POWERS[if is_forward {
            (i % distance) * (N / distance)
        } else {
            let node = (N + i) / (2 * distance);
            2 * N - (node.reverse_bits() >> (usize::BITS - N.ilog2()))
        }];
        lane += 1;
    }
    Factors::new(residues)
}
