//! The steps that evaluation and interpolation share.

use super::plan::{PerCoset, Plan, Weights};
use crate::simd::{Factor, Lanes, Modulo, Row, RowWise, step};

/// Calls `$kernel::<_, N>` with `N` equal to `$pairs`, so that a dense sum stays in registers.
/// Every program carries all the `$n`, so they are only those that some ring needs.
macro_rules! with_pairs {
    ($pairs:expr, [$($n:literal)*], $kernel:ident $arguments:tt) => {
        match $pairs {
            $($n => $kernel::<_, $n> $arguments,)*
            _ => unreachable!("no ring has a dense sum of this length"),
        }
    };
}
pub(super) use with_pairs;

/// A value is *settled* if it is at most this many times `q` in size.
pub(super) const SETTLED: f64 = 5. / 8.;

/// A plan's constants, in registers.
#[derive(Clone, Copy)]
pub(crate) struct Field<S: Lanes> {
    pub(crate) s: S,
    pub(crate) m: Modulo<S>,
    cube_root: Factor<S>,
    tight: bool,
}

impl<S: Lanes> Field<S> {
    #[inline(always)]
    pub(crate) fn new(s: S, plan: &Plan) -> Self {
        Self {
            s,
            m: Modulo::new(s, &plan.modulus),
            cube_root: Factor::splat(s, &plan.cube_root),
            tight: plan.tight,
        }
    }

    /// States that the vectors are *settled*: at most `5q/8` in size.
    #[inline(always)]
    #[cfg_attr(test, track_caller)]
    pub(crate) fn is_settled(self, a: &[S::Vector]) {
        self.s.bound(a, self.m, |q| SETTLED * q);
    }

    /// Reduces any vectors until they are settled, which is enough for a pointwise product.
    #[inline(always)]
    pub(crate) fn settle<const N: usize>(self, mut a: [S::Vector; N]) -> [S::Vector; N] {
        if self.tight {
            a = self.make_room(a);
        } else {
            for a in &mut a {
                *a = self.s.reduce_roughly(*a, self.m);
            }
        }
        self.is_settled(&a);
        a
    }

    /// Centres the vectors where the plan is tight, and otherwise leaves them.
    #[inline(always)]
    pub(super) fn make_room<const N: usize>(self, mut a: [S::Vector; N]) -> [S::Vector; N] {
        if self.tight {
            for a in &mut a {
                *a = self.s.reduce(*a, self.m);
            }
        }
        a
    }

    /// The two dense sums of one row of a table, added and subtracted.
    ///
    /// Each is `Σ termᵢ·weightᵢ`, and grows by `Σ |termᵢ|·q / 2¹⁷` from `q/2`.
    #[inline(always)]
    pub(super) fn dense_sums<const PAIRS: usize>(
        self,
        terms: &Symmetric<S, PAIRS>,
        [of_sums, of_differences]: &[Weights; 2],
    ) -> [S::Vector; 2] {
        let s = self.s;
        let mut even = s.weigh(terms.sums[0], s.constant_weights(&of_sums[0]));
        let mut odd = s.weigh(terms.differences[0], s.constant_weights(&of_differences[0]));
        for i in 1..PAIRS {
            even = s.weigh_onto(even, terms.sums[i], s.constant_weights(&of_sums[i]));
            odd = s.weigh_onto(
                odd,
                terms.differences[i],
                s.constant_weights(&of_differences[i]),
            );
        }
        let (even, odd) = (s.reduce_sums(even, self.m), s.reduce_sums(odd, self.m));
        [s.add(even, odd), s.sub(even, odd)]
    }

    /// `yⱼ = Σ aᵣ·ωʲʳ`, from at most 2¹⁵/6 in size.
    #[inline(always)]
    pub(super) fn fourier(self, a: [S::Vector; 6]) -> [S::Vector; 6] {
        let s = self.s;
        s.bound(&a, self.m, |_| 32768. / 6.);
        // Good's trick: ω³ = −1, so even j take sums and odd j take differences.
        let [y0, y2, y4] = self.fourier_3(s.add(a[0], a[3]), s.add(a[1], a[4]), s.add(a[2], a[5]));
        let [y3, y5, y1] = self.fourier_3(s.sub(a[0], a[3]), s.sub(a[4], a[1]), s.sub(a[2], a[5]));
        [y0, y1, y2, y3, y4, y5]
    }

    /// The transform of size 3. One multiplication serves, because `1 + ω² + ω⁴ = 0`.
    #[inline(always)]
    fn fourier_3(self, a: S::Vector, b: S::Vector, c: S::Vector) -> [S::Vector; 3] {
        let s = self.s;
        let turned = s.mul_mod(s.sub(b, c), self.cube_root, self.m);
        [
            s.add(a, s.add(b, c)),
            s.add(s.sub(a, c), turned),
            s.sub(s.sub(a, b), turned),
        ]
    }
}

/// The six rows of each coset in `cosets` as six woven vectors. Each coset starts `stride` rows
/// after the last, and has one row of every vector.
#[inline(always)]
pub(super) fn read_cosets<S: RowWise>(
    s: S,
    cosets: &[Row<S::Lane>],
    stride: usize,
) -> [S::Vector; 6] {
    let mut vectors = [s.splat(0); 6];
    unroll!(J in 0, 3 => {
        let places = s.per_row(|coset| &cosets[coset * stride + 2 * J..][..2].as_chunks().0[0]);
        [vectors[2 * J], vectors[2 * J + 1]] = s.read_woven(places);
    });
    vectors
}

/// Undoes [`read_cosets`], for cosets that follow each other.
#[inline(always)]
pub(super) fn write_cosets<S: RowWise>(s: S, cosets: &mut [Row<S::Lane>], a: [S::Vector; 6]) {
    unroll!(J in 0, 3 => s.write_woven(&mut cosets[2 * J..], 6, [a[2 * J], a[2 * J + 1]]));
}

/// Exchanges the pairs in six woven vectors, as a spectrum has them.
#[inline(always)]
pub(super) fn swap_pairs<S: RowWise>(s: S, mut a: [S::Vector; 6]) -> [S::Vector; 6] {
    unroll!(J in 0, 6 => a[J] = s.swap_woven_pairs(a[J]));
    a
}

/// The vector that starts at row `first`, or zero if that is past the end.
#[inline(always)]
pub(super) fn read_or_zero<S: RowWise>(s: S, rows: &[Row<S::Lane>], first: usize) -> S::Vector {
    match rows.get(first..first + S::ROWS) {
        Some(rows) => s.read(rows),
        None => s.splat(0),
    }
}

impl<S: RowWise> Field<S> {
    /// Multiplies six woven vectors by the constants of cosets from `first` on, to at most `3q/4`.
    #[inline(always)]
    pub(super) fn twist(
        self,
        mut a: [S::Vector; 6],
        table: &PerCoset,
        first: usize,
    ) -> [S::Vector; 6] {
        let s = self.s;
        unroll!(J in 0, 6 => a[J] = s.mul_mod(a[J], s.row_factors(&table[J], first), self.m));
        s.bound(&a, self.m, |q| 0.75 * q);
        a
    }
}

/// The terms of two dense sums, paired up: the sums and the differences of pairs of rows.
pub(super) struct Symmetric<S: Lanes, const PAIRS: usize> {
    sums: [S::Pairs; PAIRS],
    differences: [S::Pairs; PAIRS],
}

impl<S: RowWise, const PAIRS: usize> Symmetric<S, PAIRS> {
    /// Term `i` is made of the vectors that start at the rows `indices(i)`. Those past the end are
    /// zero.
    #[inline(always)]
    pub(super) fn gather(
        s: S,
        rows: &[Row<S::Lane>],
        indices: impl Fn(usize) -> [usize; 2],
    ) -> Self {
        // Built in place: a second copy could take a frame past the sweep.
        let zeros = s.pair_up(s.splat(0), s.splat(0));
        let mut terms = Self {
            sums: [zeros; PAIRS],
            differences: [zeros; PAIRS],
        };
        unroll!(I in 0, PAIRS => step!(s, {
            let ([a, b], [c, d]) = (indices(2 * I), indices(2 * I + 1));
            let [a, b] = [read_or_zero(s, rows, a), read_or_zero(s, rows, b)];
            let [c, d] = [read_or_zero(s, rows, c), read_or_zero(s, rows, d)];
            terms.sums[I] = s.pair_up(s.add(a, b), s.add(c, d));
            terms.differences[I] = s.pair_up(s.sub(a, b), s.sub(c, d));
        }));
        terms
    }
}
