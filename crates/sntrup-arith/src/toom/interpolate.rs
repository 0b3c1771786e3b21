//! From values to coefficients.

use super::field::Field;
use super::plan::{Interpolation, Plan};
use super::{Reduction, with_pairs};
use crate::modulus::Twiddle;
use crate::simd::{Factor, Lanes, Row, pass};

/// Recovers the first `pieces` pieces of a polynomial, times 2¹⁶, from its settled spectrum.
///
/// `out` is as long as the spectrum. Its lanes are at most `2q` in size, and its other pieces are
/// left meaningless.
pub(crate) fn from_spectrum<S: Lanes>(
    s: S,
    plan: &Plan,
    table: &Interpolation,
    spectrum: &[Row<S::Lane>],
    out: &mut [Row<S::Lane>],
    pieces: usize,
) {
    let cosets = out.as_chunks_mut().0.iter_mut().zip(&table.untwist);
    pass!(s, {
        let field = Field::new(s, plan);
        for (rows, (out, twiddles)) in spectrum.as_chunks::<6>().0.iter().zip(cosets) {
            let mut values = s.load_rows(rows);
            for value in &mut values {
                *value = s.swap_pairs(*value);
            }
            untwist(field, values, twiddles, out);
        }
    });
    combine_cosets(s, plan, table, out, pieces);
}

/// The inverse transform of size 6 and the untwisting of one coset. Stores at most `3q/4`.
#[inline(always)]
pub(super) fn untwist<S: Lanes>(
    field: Field<S>,
    [y0, y1, y2, y3, y4, y5]: [S::Vector; 6],
    twiddles: &[Twiddle; 6],
    out: &mut [Row<S::Lane>; 6],
) {
    let s = field.s;
    // Negating the indices turns the transform into its inverse.
    let sums = field.fourier([y0, y5, y4, y3, y2, y1]);
    for r in 0..6 {
        let twiddle = Factor::splat(s, &twiddles[r]);
        s.store(&mut out[r], s.mul_mod(sums[r], twiddle, field.m));
    }
}

/// Turns untwisted cosets into pieces, in place. At least the first `pieces` come out right.
pub(super) fn combine_cosets<S: Lanes>(
    s: S,
    plan: &Plan,
    table: &Interpolation,
    rows: &mut [Row<S::Lane>],
    pieces: usize,
) {
    let cosets = rows.as_chunks_mut().0;
    with_pairs!(
        cosets.len().div_ceil(4),
        sum_cosets(s, plan, table, cosets, pieces)
    );
}

fn sum_cosets<S: Lanes, const PAIRS: usize>(
    s: S,
    plan: &Plan,
    table: &Interpolation,
    cosets: &mut [[Row<S::Lane>; 6]],
    pieces: usize,
) {
    pass!(s, {
        let field = Field::new(s, plan);
        for r in 0..6 {
            let mut sums = [[s.splat(0); 2]; PAIRS];
            let mut differences = sums;
            for i in 0..PAIRS {
                let [sum_0, difference_0] = reciprocal_pair(s, cosets, 2 * i, r);
                let [sum_1, difference_1] = reciprocal_pair(s, cosets, 2 * i + 1, r);
                sums[i] = s.interleave(sum_0, sum_1);
                differences[i] = s.interleave(difference_0, difference_1);
            }
            let (lower, upper) = cosets.split_at_mut(cosets.len() >> 1);
            let mirrored = lower.iter_mut().zip(upper.iter_mut().rev());
            for ((low, high), weights) in mirrored.zip(&table.weights).take(pieces) {
                let sum = field.dense_sum(&sums, &weights[0]);
                let difference = field.dense_sum(&differences, &weights[1]);
                let [a, b] = field.make_room([s.add(sum, difference), s.sub(sum, difference)]);
                s.store(&mut low[r], a);
                s.store(&mut high[r], b);
            }
        }
    });
}

/// The sum and difference of row `r` in the `k`th pair of cosets, or zeros past the last pair.
#[inline(always)]
fn reciprocal_pair<S: Lanes>(
    s: S,
    cosets: &[[Row<S::Lane>; 6]],
    k: usize,
    r: usize,
) -> [S::Vector; 2] {
    let Some([direct, reciprocal]) = cosets.as_chunks().0.get(k) else {
        return [s.splat(0); 2];
    };
    let (a, b) = (s.load(&direct[r]), s.load(&reciprocal[r]));
    [s.add(a, b), s.sub(a, b)]
}

/// Reduces a product by `x^p = x + 1`, and centres it. A spare row follows the product.
pub(super) fn fold<S: Lanes>(
    s: S,
    plan: &Plan,
    product: &[Row<S::Lane>],
    reduction: Reduction,
    out: &mut [Row<S::Lane>],
) {
    const INDICES: Row = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    pass!(s, {
        let m = Field::new(s, plan).m;
        let lanes = product.as_flattened();
        let high = lanes[plan.p..].as_chunks().0;
        let high_times_x = lanes[plan.p - 1..].as_chunks().0;
        // The constant term of x·high is zero, not the coefficient below.
        let mut unwanted = s.equal(s.constant(&INDICES), s.splat(0));
        let terms = product.iter().zip(high).zip(high_times_x);
        for (row, ((low, high), shifted)) in out.iter_mut().zip(terms) {
            let wrapped = s.add(s.load(high), s.clear(unwanted, s.load(shifted)));
            let sum = s.reduce(s.add(s.load(low), wrapped), m);
            s.store(
                row,
                if reduction == Reduction::Mod3 {
                    s.reduce_mod_3(sum)
                } else {
                    sum
                },
            );
            unwanted = s.splat(0);
        }
        if let Some(last) = out.last_mut() {
            let past_end = s.greater(s.constant(&INDICES), s.splat((plan.p - 1) as i16 & 15));
            s.store(last, s.clear(past_end, s.load(last)));
        }
    });
}
