//! Pairs of long polynomials, and their schoolbook products with short ones.
//!
//! Each product divides by 2¹⁶, and all values are settled.

use core::ops::Range;

use crate::loops::{groups, groups_mut};
use crate::multiply::field::Field;
use crate::multiply::plan::Plan;
use crate::multiply::pointwise::{Windows, reduce, row_products};
use crate::ring::trinomial::rows;
use crate::simd::{Row, RowWise, pass};

/// The rows of zeros on each side of a polynomial. A [`Block`] may reach into both.
pub(super) const PAD: usize = 2;

/// Two padded polynomials of degree at most `p`.
pub(super) type Column<'a, L> = [&'a mut [Row<L>]; 2];

/// The rows of each.
pub(super) const fn padded_rows(p: usize) -> usize {
    PAD + rows(p) + PAD
}

/// The rows that a polynomial of this degree fills.
pub(super) fn rows_to(degree: usize) -> usize {
    (degree >> 4) + 1
}

/// Sets a column to two constants.
pub(super) fn set<L: Copy + From<i16>>(column: &mut Column<L>, constants: [i16; 2]) {
    for (poly, constant) in column.iter_mut().zip(constants) {
        poly.fill([0.into(); 16]);
        poly[PAD][0] = constant.into();
    }
}

/// Multiplies a column by a matrix in place, where `entries[j][k]` takes polynomial `j` to `k`. It
/// writes `rows`, and perhaps their neighbours.
pub(super) fn apply<S: RowWise>(
    s: S,
    plan: &Plan,
    entries: [[&Row<S::Lane>; 2]; 2],
    [top, bottom]: &mut Column<S::Lane>,
    rows: Range<usize>,
) {
    let rows = PAD - 1 + (rows.start & !1)..PAD + rows.end.next_multiple_of(2);
    let (mut top, mut bottom) = (&mut top[rows.clone()], &mut bottom[rows]);
    pass!(s, {
        let field = Field::new(s, plan);
        // Downwards, because each row needs the one below it.
        while let (Some(of_top), Some(of_bottom)) = (top.last_chunk(), bottom.last_chunk()) {
            let block = Block::new(field, None, [of_top, of_bottom], entries);
            let first = top.len() - 2;
            unroll!(ROW in 0, 2 => if ROW * S::ROWS < 2 {
                let [new_top, new_bottom] = field.settle(block.reduce(field, ROW, 2));
                s.write(&mut top[first + ROW..], s.unweave(new_top));
                s.write(&mut bottom[first + ROW..], s.unweave(new_bottom));
            });
            (top, bottom) = (&mut top[..first], &mut bottom[..first]);
        }
    });
}

/// Writes two rows of a padded series times the first `len` rows of a column, from `x^start` up.
///
/// `len` is at most `rows_to(start)`, and the next row is zero. `spare` may hold anything.
pub(super) fn times_series<S: RowWise>(
    s: S,
    plan: &Plan,
    (series, start): (&[S::Lane], usize),
    (column, len): (&Column<S::Lane>, usize),
    spare: &mut Column<S::Lane>,
    out: &mut [[Row<S::Lane>; 3]; 2],
) {
    /// So many products fit a sum for every `q`.
    const TERMS: usize = 4;
    let len = len.next_multiple_of(2);
    pass!(s, {
        let field = Field::new(s, plan);
        for (poly, swapped) in column.iter().zip(&mut *spare) {
            let rows = groups(&poly[PAD..][..len], S::ROWS);
            for (rows, swapped) in rows.zip(groups_mut(swapped, S::ROWS)) {
                s.write(swapped, s.swap_pairs(s.read(rows)));
            }
        }

        let (top, bottom) = (&spare[0][..len], &spare[1][..len]);
        let series = &series[16 * PAD + start - 16 * len..].as_chunks().0[..len + 2];
        let mut totals = [[s.splat(0); 2]; 2];
        for group in 0..len.div_ceil(TERMS) {
            let mut block = Block([[s.zero_sums(); 2]; 2]);
            for pair in TERMS / 2 * group..(len / 2).min(TERMS / 2 * (group + 1)) {
                let terms = [2 * pair, 2 * pair + 1];
                let rows = terms.map(|i| &series[len - 1 - i..][..3].as_chunks().0[0]);
                let entries = terms.map(|i| [&top[i], &bottom[i]]);
                block = Block::new(field, Some(block), rows, entries);
            }
            unroll!(ROW in 0, 2 => if ROW * S::ROWS < 2 {
                let ([a, b], [c, d]) = (totals[ROW], block.reduce(field, ROW, TERMS));
                totals[ROW] = field.settle([s.add(a, c), s.add(b, d)]);
            });
        }
        unroll!(ROW in 0, 2 => if ROW * S::ROWS < 2 {
            unroll!(K in 0, 2 => s.write(&mut out[K][ROW..], s.unweave(totals[ROW][K])));
        });
    });
}

/// Two rows of both polynomials of a column, as sums that are not yet reduced.
///
/// That fills the registers. With one row in a vector, each row has its own sums, and both share
/// the loads of an entry. With two, each term has its own, so that they need not wait for each other.
#[derive(Clone, Copy)]
struct Block<S: RowWise>([[S::Sums; 2]; 2]);

impl<S: RowWise> Block<S> {
    /// Adds two terms to any `earlier` ones: the last two of each `rows[j]`, times `entries[j]`.
    #[inline(always)]
    fn new(
        field: Field<S>,
        earlier: Option<Self>,
        rows: [&[Row<S::Lane>; 3]; 2],
        [[a, b], [c, d]]: [[&Row<S::Lane>; 2]; 2],
    ) -> Self {
        let windows = |j: usize, first: usize| -> Windows<S::Lane> {
            (field.s).per_row(|row| &rows[j][first + row..][..2].as_chunks().0[0])
        };
        let [of_first, of_last] = [[[a; 2], [b; 2]], [[c; 2], [d; 2]]];
        let mut sums = earlier.map(|block| block.0);
        Self(if S::ROWS == 2 {
            let by_term = [windows(0, 0), windows(1, 0)];
            row_products(field, sums, by_term, [of_first, of_last])
        } else {
            let by_row = |j| [windows(j, 0), windows(j, 1)];
            sums = Some(row_products(field, sums, by_row(0), [of_first; 2]));
            row_products(field, sums, by_row(1), [of_last; 2])
        })
    }

    /// The woven vector of each polynomial that starts at `row`, after so many terms.
    #[inline(always)]
    fn reduce(self, field: Field<S>, row: usize, terms: usize) -> [S::Vector; 2] {
        let ([[a, b], [c, d]], s) = (self.0, field.s);
        let [top, bottom] = match S::ROWS {
            2 => [s.add_sums(a, c), s.add_sums(b, d)],
            _ => self.0[row],
        };
        [reduce(field, top, terms), reduce(field, bottom, terms)]
    }
}
