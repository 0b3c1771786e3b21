//! The matrix of up to 128 divsteps modulo `q`.
//!
//! `n` steps depend only on the lowest `n` coefficients of `f` and `g`. Sixteen steps therefore run
//! in registers, and their matrices are chained by schoolbook products.
//!
//! The top row of a matrix is divisible by `x` and is stored divided by it. Every entry of the
//! matrix of `n` steps then has at most `n` coefficients.

use crate::multiply::field::Field;
use crate::multiply::plan::Plan;
use crate::multiply::pointwise::{First, Windows, matrix_product};
use crate::simd::{Factor, Lanes, OneRow, PerRow, Row, RowWise, pass};

/// Rows in each entry of a jump's matrix. Longer jumps spend more here and less in the caller.
pub(super) const ROWS: usize = 8;
/// The most steps in a jump.
pub(super) const STEPS: usize = 16 * ROWS;

/// Two polynomials of [`ROWS`] rows. Each has a zero row before it, so that every row has a window,
/// and a spare row after it, which a wide vector may overlap.
pub(super) type Column<L> = [[Row<L>; ROWS + 2]; 2];

/// The matrix of up to sixteen steps, by column, with the lanes of each pair exchanged.
type Hop<L> = [[Row<L>; 2]; 2];

/// What passes from one jump to the next.
pub(super) struct Control<L> {
    /// `δ` in every lane.
    pub(super) delta: Row<L>,
    /// The constant term of the latest `f` in every lane, at most `2q` in size.
    pub(super) f0: Row<L>,
}

/// Runs `steps` divsteps on `low`, which holds `f` and `g` and is used up.
///
/// Writes the columns `(u/x, q)` and `(v/x, r)`. Input and output are settled.
pub(super) fn jump<S: RowWise>(
    s: S,
    plan: &Plan,
    control: &mut Control<S::Lane>,
    low: &mut Column<S::Lane>,
    steps: usize,
    matrix: &mut [Column<S::Lane>; 2],
) {
    let zero = [0.into(); 16];
    let mut hop = [[zero; 2]; 2];
    matrix.as_flattened_mut().as_flattened_mut().fill(zero);
    let hops = steps.div_ceil(16);
    for done in 0..hops {
        let rows = [&low[0][1], &low[1][1]];
        run_steps(
            s.narrow(),
            plan,
            control,
            rows,
            (steps - 16 * done).min(16),
            &mut hop,
        );
        advance(s, plan, &hop, low, hops - done - 1);
        extend(s, plan, &hop, matrix, done);
    }
}

/// The mask of each power of `x`, in a vector whose lanes hold the coefficients of `x` to `x¹⁶`.
const POWERS: [Row; 17] = {
    let mut masks = [[0; 16]; 17];
    each!(lane in 0, 16 => masks[lane + 1][lane] = -1);
    masks
};

/// Runs 1 to 16 steps on the lowest rows of `f` and `g`.
///
/// With `k` steps left, only `k` coefficients of `f` and `g` matter, and the matrix has grown into
/// the others' place. So the vectors hold `f + xᵏu`, `g + xᵏq`, `xᵏv` and `xᵏr`, without their
/// constant terms.
///
/// No lane passes `2q`: a bound `B` returns as `q + 2B² / 2¹⁶`, which has a fixed point below that.
fn run_steps<S: OneRow>(
    s: S,
    plan: &Plan,
    control: &mut Control<S::Lane>,
    [f, g]: [&Row<S::Lane>; 2],
    steps: usize,
    hop: &mut Hop<S::Lane>,
) {
    const DEGREES: Row = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16];
    pass!(s, {
        let field = Field::new(s, plan);
        let (m, zero, one) = (field.m, s.splat(0), s.splat(1));
        let mut delta = s.load(&control.delta);
        let (f, g) = (s.load(f), s.load(g));
        let (mut f0, mut g0) = (s.broadcast_first(f), s.broadcast_first(g));
        let unused = s.greater(s.constant(&DEGREES), s.splat(steps as i16 - 1));
        let unit = s.abs(s.constant(&POWERS[steps]));
        let mut fu = s.add(s.clear(unused, s.shift_down(f)), unit);
        let mut gq = s.clear(unused, s.shift_down(g));
        let (mut v, mut r) = (zero, unit);
        // The new `gq` and `r`, with their constant terms.
        let mut whole = [zero; 2];

        for spent in POWERS[..steps].iter().rev() {
            let swap = s.clear(s.is_multiple(g0, m), s.greater(delta, zero));
            delta = s.add(one, s.select(swap, s.sub(zero, delta), delta));

            let (by_f0, by_g0) = (Factor::new(s, f0, m), Factor::new(s, g0, m));
            // Each step waits for g₀, so on its path the other factor is the one that is prepared.
            let by_fu = Factor::new(s, fu, m);
            whole = [
                s.sub(s.mul_mod(gq, by_f0, m), s.mul_mod(g0, by_fu, m)),
                s.sub(s.mul_mod(r, by_f0, m), s.mul_mod(v, by_g0, m)),
            ];
            // The top coefficient of f is spent, and its lane becomes the constant term of u.
            fu = s.clear(s.constant(spent), s.select(swap, gq, fu));
            (f0, v) = (s.select(swap, g0, f0), s.select(swap, r, v));
            g0 = s.broadcast_first(whole[0]);
            (gq, r) = (s.shift_down(whole[0]), s.shift_down(whole[1]));
            s.bound(&[f0, fu, v, whole[0], whole[1]], m, |q| 2. * q);
        }

        s.store(&mut control.delta, delta);
        s.store(&mut control.f0, f0);
        // Nothing is left of f and g, so these are u/x, q, v/x and r.
        let entries = field.settle([fu, whole[0], v, whole[1]]);
        for (row, entry) in hop.as_flattened_mut().iter_mut().zip(entries) {
            s.store(row, s.swap_pairs(entry));
        }
    });
}

/// Moves `f` and `g` on by a hop of sixteen steps, keeping their lowest `rows` rows.
fn advance<S: RowWise>(
    s: S,
    plan: &Plan,
    hop: &Hop<S::Lane>,
    low: &mut Column<S::Lane>,
    rows: usize,
) {
    pass!(s, {
        let field = Field::new(s, plan);
        // Storing one row lower divides by x¹⁶.
        for i in (1..=rows.min(ROWS - 1)).step_by(S::ROWS) {
            let windows = [windows(s, low, i + 1)];
            let [column] = matrix_product(field, windows, factors(hop), First::Column);
            store(field, column, low, i);
        }
    });
}

/// Multiplies `matrix`, the product of `done` hops, by one more.
fn extend<S: RowWise>(
    s: S,
    plan: &Plan,
    hop: &Hop<S::Lane>,
    [left, right]: &mut [Column<S::Lane>; 2],
    done: usize,
) {
    pass!(s, {
        let field = Field::new(s, plan);
        if done == 0 {
            let s = s.narrow();
            for (entry, row) in left.iter_mut().chain(right).zip(hop.as_flattened()) {
                s.store(&mut entry[1], s.swap_pairs(s.load(row)));
            }
            return;
        }
        for vector in (0..=done.min(ROWS - 1) >> (S::ROWS - 1)).rev() {
            let i = 1 + vector * S::ROWS;
            let windows = [windows(s, left, i), windows(s, right, i)];
            let columns = matrix_product(field, windows, factors(hop), First::Term);
            store(field, columns[0], left, i);
            store(field, columns[1], right, i);
        }
    });
}

/// The entries of a hop, for every row.
#[inline(always)]
fn factors<L>([[u, q], [v, r]]: &Hop<L>) -> [[PerRow<&Row<L>>; 2]; 2] {
    [[[u; 2], [q; 2]], [[v; 2], [r; 2]]]
}

/// The windows of the vector that starts at row `i`. Each ends with its own row.
#[inline(always)]
fn windows<S: RowWise>(
    s: S,
    [top, bottom]: &Column<S::Lane>,
    i: usize,
) -> [Windows<'_, S::Lane>; 2] {
    [
        s.per_row(|row| &top[i + row - 1..][..2].as_chunks().0[0]),
        s.per_row(|row| &bottom[i + row - 1..][..2].as_chunks().0[0]),
    ]
}

#[inline(always)]
fn store<S: RowWise>(
    field: Field<S>,
    values: [S::Vector; 2],
    column: &mut Column<S::Lane>,
    i: usize,
) {
    for (poly, value) in column.iter_mut().zip(field.settle(values)) {
        field.s.write(&mut poly[i..], field.s.unweave(value));
    }
}
