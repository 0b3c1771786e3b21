//! Inversion in R/q, by jumps.
//!
//! `f`, `g`, `v` and `r` never pass degree `p`, so half the multiplier's points determine them.
//! They stay evaluated from the first jump to the last. A jump interpolates only the lowest
//! coefficients of `f` and `g`, and applies its matrix point by point.

use super::jump::{self, Column, Control, jump};
use super::reverse::reverse;
use crate::multiply::evaluate::{self, Input};
use crate::multiply::field::Field;
use crate::multiply::interpolate;
use crate::multiply::plan::{Evaluation, Interpolation, PIECE, PerPoint, Plan, Points, cosets_for};
use crate::multiply::pointwise::{First, matrix_product};
use crate::simd::backend::entry;
use crate::simd::{Factor, OneRow, Row, RowWise, pass};

/// The constants that inversion needs beyond the multiplier's.
pub(crate) struct Jumps {
    /// Evaluates an entry of a jump's matrix.
    entry: Evaluation,
    /// Recovers a polynomial of degree `p`.
    interpolation: Interpolation,
    /// The value of `x^−STEPS` at each point.
    division: PerPoint,
    /// The cosets in the first of the two groups.
    first_group: usize,
}

impl Jumps {
    pub(crate) const fn new(p: usize, q: i16) -> Self {
        let points = Points::new(q);
        Self {
            entry: Evaluation::new(points, cosets_for(jump::STEPS)),
            interpolation: Interpolation::new(points, cosets_for(p + 1)),
            division: points.powers(-(jump::ROWS as i32)),
            first_group: group_len(p) / 6,
        }
    }

    /// An entry of a jump's matrix, to be evaluated from `first_coset` on.
    fn input<'a, L>(&'a self, entry: &'a [Row<L>], first_coset: usize) -> Input<'a, L> {
        let (poly, table) = (&entry[1..=jump::ROWS], &self.entry);
        Input::Other {
            poly,
            table,
            first_coset,
        }
    }
}

/// Rows in the spectrum of a polynomial of degree `p`.
const fn points(p: usize) -> usize {
    6 * cosets_for(p + 1)
}

/// A jump's matrix is evaluated and applied at this many points at a time, to keep its windows
/// small: half of them, in whole pairs of cosets.
const fn group_len(p: usize) -> usize {
    (points(p) >> 1).next_multiple_of(12)
}

const COLUMN_ROWS: usize = 2 * (jump::ROWS + 2);

/// The scratch rows that [`invert`] needs: four spectra, three columns, and four windows of a group.
/// A polynomial takes turns with the windows.
pub(crate) const fn scratch_rows(p: usize) -> usize {
    4 * points(p) + 3 * COLUMN_ROWS + 4 * 2 * group_len(p)
}

entry!(invert_on = invert(
    tables: (&Plan, &Jumps), input: &[Row], scratch: &mut [Row], out: &mut [Row]
));

/// Writes the centred inverse of the centred `input` to the first `p` lanes of `out`. Zero gives
/// zero.
pub(crate) fn invert<S: RowWise>(
    s: S,
    (plan, tables): (&Plan, &Jumps),
    input: &[Row<S::Lane>],
    scratch: &mut [Row<S::Lane>],
    out: &mut [Row<S::Lane>],
) {
    let (p, n) = (plan.p, points(plan.p));
    let zero = [0.into(); 16];
    let ([f, g, v, r], scratch) = split(scratch, n);
    let (columns, spare) =
        (scratch.split_first_chunk_mut::<{ 3 * COLUMN_ROWS }>()).expect("sized for this");
    let columns = columns.as_chunks_mut().0;
    let columns: &mut [Column<S::Lane>] = columns.as_chunks_mut().0;
    let (low, matrix) = columns.split_at_mut(1);
    let (low, matrix) = (&mut low[0], &mut matrix.as_chunks_mut().0[0]);

    let poly = &mut spare[..n];
    poly.fill(zero);
    v.fill(zero);
    // The value of 1 is 1 at every point, with its pairs exchanged.
    r.fill(core::array::from_fn(|lane| i16::from(lane == 1).into()));
    poly[0][0] = 1.into();
    poly.as_flattened_mut()[p - 1..=p].fill((-1).into());
    evaluate::spectrum(s, plan, Input::Small(&poly[..input.len()]), f);
    low[0][1..].copy_from_slice(&poly[..=jump::ROWS]);
    reverse(s, &input.as_flattened()[..p], poly.as_flattened_mut());
    poly.as_flattened_mut()[p] = 0.into();
    evaluate::spectrum(s, plan, Input::Any(&poly[..input.len()]), g);
    low[1][1..].copy_from_slice(&poly[..=jump::ROWS]);

    let mut control = Control {
        delta: [1.into(); 16],
        f0: zero,
    };
    let mut remaining = 2 * p - 1;
    while remaining > jump::STEPS {
        jump(s, plan, &mut control, low, jump::STEPS, matrix);
        apply(s, (plan, tables), matrix, spare, [f, g, v, r]);
        for (spectrum, low) in [&*f, &*g].into_iter().zip(&mut *low) {
            let (poly, pieces) = (&mut spare[..n], jump::STEPS.div_ceil(PIECE));
            interpolate::from_spectrum(s, plan, &tables.interpolation, spectrum, poly, pieces);
            settle(s.narrow(), plan, poly, &mut low[1..]);
        }
        remaining -= jump::STEPS;
    }
    jump(s, plan, &mut control, low, remaining, matrix);
    apply_to_v(s, (plan, tables), matrix, spare, [v, r]);

    let poly = &mut spare[..n];
    interpolate::from_spectrum(s, plan, &tables.interpolation, v, poly, usize::MAX);
    divide(s.narrow(), plan, poly, &control.f0);
    reverse(s, &poly.as_flattened()[1..=p], out.as_flattened_mut());
}

/// Cuts `N` slices of `len` rows from the front of `rows`.
fn split<T, const N: usize>(mut rows: &mut [T], len: usize) -> ([&mut [T]; N], &mut [T]) {
    let parts = core::array::from_fn(|_| rows.split_off_mut(..len).unwrap_or_default());
    (parts, rows)
}

fn settle<S: OneRow>(s: S, plan: &Plan, rows: &[Row<S::Lane>], out: &mut [Row<S::Lane>]) {
    pass!(s, {
        let field = Field::new(s, plan);
        for (out, row) in out.iter_mut().zip(rows) {
            s.store(out, field.settle([s.load(row)])[0]);
        }
    });
}

/// Multiplies the columns `(f, g)` and `(v, r)` by a jump's matrix over 2¹⁶, and divides the first
/// by `x^STEPS`.
fn apply<S: RowWise>(
    s: S,
    (plan, tables): (&Plan, &Jumps),
    matrix: &[Column<S::Lane>; 2],
    scratch: &mut [Row<S::Lane>],
    [f, g, v, r]: [&mut [Row<S::Lane>]; 4],
) {
    let middle = 6 * tables.first_group;
    for (group, first_coset) in [(0..middle, 0), (middle..f.len(), tables.first_group)] {
        let (mut windows, _) = split::<_, 4>(scratch, 2 * group.len());
        for (entry, window) in matrix.as_flattened().iter().zip(&mut windows) {
            evaluate::window(s, plan, tables.input(entry, first_coset), window);
        }
        let divisions = (&tables.division, group.start);
        let spectra = [&mut *f, g, v, r].map(|spectrum| &mut spectrum[group.clone()]);
        apply_at_points(s, plan, windows.map(|window| &*window), divisions, spectra);
    }
}

/// [`apply`] at the points from `first` on. The windows and the spectra are settled, and stay so.
fn apply_at_points<S: RowWise>(
    s: S,
    plan: &Plan,
    matrix: [&[Row<S::Lane>]; 4],
    (divisions, first): (&PerPoint, usize),
    [f, g, v, r]: [&mut [Row<S::Lane>]; 4],
) {
    pass!(s, {
        // Slices of one length need only one check of each index.
        let (field, len) = (Field::new(s, plan), f.len());
        let [a, c, b, d] = matrix.map(|window| &window.as_chunks::<2>().0[..len]);
        let [f, g, v, r] = [f, g, v, r].map(|spectrum| &mut spectrum[..len]);
        for i in (0..len).step_by(S::ROWS) {
            let windows = [[s.at(a, i), s.at(b, i)], [s.at(c, i), s.at(d, i)]];
            let rows = [[s.at(f, i), s.at(v, i)], [s.at(g, i), s.at(r, i)]];
            // Its index is checked before the products, since a branch among them causes spills.
            let division = s.row_factors(divisions, first + i);
            let [top, bottom] = matrix_product(field, windows, rows, First::Row);
            // A Montgomery multiplication settles too.
            let values = [
                s.mul_mod(top[0], division, field.m),
                s.mul_mod(bottom[0], division, field.m),
                s.reduce(top[1], field.m),
                s.reduce(bottom[1], field.m),
            ];
            field.is_settled(&values);
            let spectra = [&mut *f, g, v, r];
            unroll!(K in 0, 4 => s.write(&mut spectra[K][i..], s.swap_pairs(s.unweave(values[K]))));
        }
    });
}

/// [`apply`] for the last jump, after which only `v` is needed. All is settled.
fn apply_to_v<S: RowWise>(
    s: S,
    (plan, tables): (&Plan, &Jumps),
    [[a, _], [b, _]]: &[Column<S::Lane>; 2],
    scratch: &mut [Row<S::Lane>],
    [v, r]: [&mut [Row<S::Lane>]; 2],
) {
    let (mut windows, _) = split::<_, 2>(scratch, 2 * v.len());
    for (entry, window) in [a, b].into_iter().zip(&mut windows) {
        evaluate::window(s, plan, tables.input(entry, 0), window);
    }
    let [a, b] = windows.map(|window| window.as_chunks::<2>().0);
    pass!(s, {
        let field = Field::new(s, plan);
        for i in (0..v.len()).step_by(S::ROWS) {
            let (windows, rows) = ([[s.at(a, i), s.at(b, i)]], [[s.at(v, i)], [s.at(r, i)]]);
            let [[sum]] = matrix_product(field, windows, rows, First::Row);
            s.write(&mut v[i..], s.swap_pairs(s.unweave(s.reduce(sum, field.m))));
        }
    });
}

/// Multiplies `poly` by `2¹⁶/f₀` and centres it. Interpolation put that 2¹⁶ into `f₀`.
fn divide<S: OneRow>(s: S, plan: &Plan, poly: &mut [Row<S::Lane>], f0: &Row<S::Lane>) {
    pass!(s, {
        let m = Field::new(s, plan).m;
        // Fermat's little theorem, by square and multiply. The exponent is public.
        let exponent = plan.modulus.q - 2;
        let mut power = s.reduce(s.load(f0), m);
        let base = Factor::new(s, power, m);
        for bit in (0..exponent.ilog2()).rev() {
            power = s.mul_mod(power, Factor::new(s, power, m), m);
            if (exponent >> bit) & 1 == 1 {
                power = s.mul_mod(power, base, m);
            }
        }
        let reciprocal = Factor::new(s, power, m);
        for row in poly {
            s.store(row, s.reduce(s.mul_mod(s.load(row), reciprocal, m), m));
        }
    });
}
