//! The operations that tell the rows of a vector apart.

use super::lanes::{Factor, Lanes};
use super::token::Row;
use crate::ring::modulus::Twiddles;

/// One value for the first row of a vector and one for the last, which may be the same row.
pub(crate) type PerRow<T> = [T; 2];

/// A vector of [`ROWS`](Self::ROWS) rows. A kernel that is written in this runs at any width.
///
/// In a *woven* vector the rows' lanes are mixed, in an order that suits the back end. It serves
/// the operations that treat each lane by itself.
pub(crate) trait RowWise: Lanes {
    /// 1 or 2.
    const ROWS: usize;
    /// The same back end at a width of one row, for the steps that have no use for more.
    type Narrow: OneRow<Lane = Self::Lane>;

    fn narrow(self) -> Self::Narrow;

    /// Loads the first rows of `rows`.
    fn read(self, rows: &[Row<Self::Lane>]) -> Self::Vector;
    /// Loads the first rows of a table.
    fn read_constant(self, rows: &[Row]) -> Self::Vector;
    /// Loads each row from a place of its own.
    fn read_each(self, rows: PerRow<&Row<Self::Lane>>) -> Self::Vector;
    /// Stores to the first rows of `rows`.
    fn write(self, rows: &mut [Row<Self::Lane>], a: Self::Vector);

    /// Two woven vectors. Vector `k` has row `k` of each place.
    fn read_woven(self, places: PerRow<&[Row<Self::Lane>; 2]>) -> [Self::Vector; 2];
    /// Stores row `i` of woven vector `k` to `rows[i·stride + k]`.
    fn write_woven(self, rows: &mut [Row<Self::Lane>], stride: usize, a: [Self::Vector; 2]);
    /// A woven vector with a constant for each row. Each of `doubled` has its constant twice.
    fn splat_woven(self, doubled: &[[i16; 2]]) -> Self::Vector;

    /// Weighs the pairs in each row by lanes `2·PAIR` and `2·PAIR + 1` of its own `weights`, and adds
    /// them to the sums, if there are any yet. What is made of these sums is woven.
    fn weigh_rows<const PAIR: usize>(
        self,
        sums: Option<Self::Sums>,
        pairs: Self::Pairs,
        weights: PerRow<&Row<Self::Lane>>,
    ) -> Self::Sums;
    /// In each row, pairs lanes `start + i` and `start + i + 1` of its window, for a constant
    /// `start < 16`. Only [`weigh_rows`](Self::weigh_rows) may take these pairs.
    fn window_pairs(self, windows: PerRow<&[Row<Self::Lane>; 2]>, start: usize) -> Self::Pairs;

    /// [`Lanes::swap_pairs`] for a woven vector.
    #[inline(always)]
    fn swap_woven_pairs(self, a: Self::Vector) -> Self::Vector {
        self.swap_pairs(a)
    }

    /// Puts the lanes of a woven vector in order.
    #[inline(always)]
    fn unweave(self, a: Self::Vector) -> Self::Vector {
        a
    }

    /// `value(i)` for each row `i`.
    #[inline(always)]
    fn per_row<T>(self, value: impl Fn(usize) -> T) -> PerRow<T> {
        [value(0), value(Self::ROWS - 1)]
    }

    /// What the vector that starts at row `first` needs of `all`.
    #[inline(always)]
    fn at<T>(self, all: &[T], first: usize) -> PerRow<&T> {
        self.per_row(|row| &all[first + row])
    }

    /// A woven factor, with the constants from `first` on for its rows.
    #[inline(always)]
    fn row_factors<const N: usize>(self, all: &Twiddles<N>, first: usize) -> Factor<Self> {
        Factor {
            value: self.splat_woven(&all.values[first..first + Self::ROWS]),
            over_q: self.splat_woven(&all.over_q[first..first + Self::ROWS]),
        }
    }
}

/// A vector of exactly one row.
pub(crate) trait OneRow: Lanes {
    fn load(self, row: &Row<Self::Lane>) -> Self::Vector;
    fn store(self, row: &mut Row<Self::Lane>, a: Self::Vector);

    /// Copies lane 0 to every lane.
    fn broadcast_first(self, a: Self::Vector) -> Self::Vector;
    /// Moves lane `i + 1` to `i`, and lane 0 of `next` to lane 15.
    fn shift_in(self, a: Self::Vector, next: Self::Vector) -> Self::Vector;
    /// Each half of `a`, after eight zeros.
    fn part_halves(self, a: Self::Vector) -> [Self::Vector; 2];

    /// [`shift_in`](Self::shift_in), with a zero for lane 15.
    #[inline(always)]
    fn shift_down(self, a: Self::Vector) -> Self::Vector {
        self.shift_in(a, self.splat(0))
    }

    /// Loads the sixteen lanes that start at `lanes[start]`.
    #[inline(always)]
    fn load_at(self, lanes: &[Self::Lane], start: usize) -> Self::Vector {
        self.load(&lanes[start..start + 16].as_chunks().0[0])
    }

    /// Loads the first `N` rows.
    #[inline(always)]
    fn load_rows<const N: usize>(self, rows: &[Row<Self::Lane>]) -> [Self::Vector; N] {
        let mut vectors = [self.splat(0); N];
        for (vector, row) in vectors.iter_mut().zip(&rows[..N]) {
            *vector = self.load(row);
        }
        vectors
    }

    /// [`Lanes::pair_up`] where `next` was loaded one lane later than `a`, which can save shuffles.
    #[inline(always)]
    fn pair_neighbours(self, a: Self::Vector, next: Self::Vector) -> Self::Pairs {
        self.pair_up(a, next)
    }
}

impl<S: OneRow> RowWise for S {
    const ROWS: usize = 1;
    type Narrow = S;

    #[inline(always)]
    fn narrow(self) -> S {
        self
    }

    #[inline(always)]
    fn read(self, rows: &[Row<S::Lane>]) -> S::Vector {
        self.load(&rows[0])
    }

    #[inline(always)]
    fn read_constant(self, rows: &[Row]) -> S::Vector {
        self.constant(&rows[0])
    }

    #[inline(always)]
    fn read_each(self, [row, _]: PerRow<&Row<S::Lane>>) -> S::Vector {
        self.load(row)
    }

    #[inline(always)]
    fn write(self, rows: &mut [Row<S::Lane>], a: S::Vector) {
        self.store(&mut rows[0], a);
    }

    #[inline(always)]
    fn read_woven(self, [[a, b], _]: PerRow<&[Row<S::Lane>; 2]>) -> [S::Vector; 2] {
        [self.load(a), self.load(b)]
    }

    #[inline(always)]
    fn write_woven(self, rows: &mut [Row<S::Lane>], _: usize, [a, b]: [S::Vector; 2]) {
        self.store(&mut rows[0], a);
        self.store(&mut rows[1], b);
    }

    #[inline(always)]
    fn splat_woven(self, doubled: &[[i16; 2]]) -> S::Vector {
        self.splat_pair(&doubled[0])
    }

    #[inline(always)]
    fn weigh_rows<const PAIR: usize>(
        self,
        sums: Option<S::Sums>,
        pairs: S::Pairs,
        [row, _]: PerRow<&Row<S::Lane>>,
    ) -> S::Sums {
        let weights = self.load_weights(&row.as_chunks().0[PAIR]);
        match sums {
            Some(sums) => self.weigh_onto(sums, pairs, weights),
            None => self.weigh(pairs, weights),
        }
    }

    #[inline(always)]
    fn window_pairs(self, [window, _]: PerRow<&[Row<S::Lane>; 2]>, start: usize) -> S::Pairs {
        let lanes = window.as_flattened();
        self.pair_neighbours(self.load_at(lanes, start), self.load_at(lanes, start + 1))
    }
}
