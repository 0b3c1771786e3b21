//! The matrix of as many divsteps as leave each entry within one row.
//!
//! `n` steps depend only on the lowest `n` coefficients of `f` and `g`, so they run in registers. Their
//! matrix has degree `n` at worst. In the *usual* case `δ` is 1 before every other step and `g₀` is
//! not zero there, which fails once in `q` times. Two steps are then one of Euclid's, and the degree
//! is `n/2`.

use crate::multiply::field::Field;
use crate::multiply::plan::Plan;
use crate::simd::{Factor, Modulo, OneRow, Row, pass};

/// The highest degree of an entry.
pub(super) const DEGREE: usize = 15;
/// The steps of a hop in the usual case.
const USUAL_STEPS: usize = 2 * DEGREE;
/// Those of a hop in any case. They are even in number, so that a usual hop can follow.
pub(super) const ANY_STEPS: usize = DEGREE - 1;

/// A matrix, by row. Its entries are settled, and have the lanes of each pair exchanged.
pub(super) type Hop<L> = [[Row<L>; 2]; 2];

/// The entries that multiply each polynomial of a column on the right.
pub(super) fn by_column<L>([[a, b], [c, d]]: &Hop<L>) -> [[&Row<L>; 2]; 2] {
    [[a, c], [b, d]]
}

/// Likewise for a row on the left.
pub(super) fn by_row<L>([[a, b], [c, d]]: &Hop<L>) -> [[&Row<L>; 2]; 2] {
    [[a, b], [c, d]]
}

/// Whether the input may steer branches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Timing {
    /// It is secret, so every hop is sized for the worst case.
    Constant,
    /// It is public, so hops are tried for the usual case first.
    Variable,
}

/// What passes from one hop to the next.
pub(super) struct Stepper<L> {
    timing: Timing,
    /// `δ` in every lane.
    delta: Row<L>,
    pub(super) done: usize,
    total: usize,
}

impl<L: Copy + From<i16> + PartialEq> Stepper<L> {
    pub(super) fn new(timing: Timing, total: usize) -> Self {
        Self {
            timing,
            delta: [1.into(); 16],
            done: 0,
            total,
        }
    }

    pub(super) fn left(&self) -> usize {
        self.total - self.done
    }

    /// Takes the next steps, from 34 settled lanes of `f` and `g`. Returns a bound on the degree
    /// of their matrix.
    pub(super) fn hop<S: OneRow<Lane = L>>(
        &mut self,
        s: S,
        plan: &Plan,
        fg: [&[L]; 2],
        hop: &mut Hop<L>,
    ) -> usize {
        let left = self.left();
        if self.timing == Timing::Variable && left >= USUAL_STEPS && self.delta[0] == 1.into() {
            usual_steps(s, plan, fg, hop);
            // The last entry's constant term is a product of every g₀ that had to be nonzero.
            if hop[1][1][1] != 0.into() {
                self.done += USUAL_STEPS;
                return DEGREE;
            }
        }
        let steps = if left > DEGREE { ANY_STEPS } else { left };
        any_steps(s, plan, &mut self.delta, fg, steps, hop);
        self.done += steps;
        steps
    }
}

/// The mask of each power of `x`, in a vector whose lanes hold the coefficients of `x` to `x¹⁶`.
const POWERS: [Row; 17] = {
    let mut masks = [[0; 16]; 17];
    each!(lane in 0, 16 => masks[lane + 1][lane] = -1);
    masks
};

/// Runs 1 to 15 steps, in constant time.
///
/// With `k` steps left, only `k` coefficients of `f` and `g` matter, and the matrix has grown into
/// the others' place. So the vectors hold `f + xᵏ⁺¹u`, `g + xᵏ⁺¹q`, `xᵏv` and `xᵏr`, without their
/// constant terms.
///
/// No lane passes `2q`: a bound `B` returns as `q + 2B² / 2¹⁶`, which has a fixed point below that.
fn any_steps<S: OneRow>(
    s: S,
    plan: &Plan,
    saved_delta: &mut Row<S::Lane>,
    [f, g]: [&[S::Lane]; 2],
    steps: usize,
    hop: &mut Hop<S::Lane>,
) {
    const DEGREES: Row = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16];
    pass!(s, {
        let field = Field::new(s, plan);
        let (m, zero, one) = (field.m, s.splat(0), s.splat(1));
        let mut delta = s.load(saved_delta);
        let (f, g) = (s.load_at(f, 0), s.load_at(g, 1));
        field.is_settled(&[f, g]);
        let (mut f0, mut g0) = (s.broadcast_first(f), s.broadcast_first(g));
        let unused = s.greater(s.constant(&DEGREES), s.splat(steps as i16 - 1));
        let u = s.abs(s.constant(&POWERS[steps + 1]));
        let mut fu = s.add(s.clear(unused, s.shift_down(f)), u);
        let mut gq = s.clear(unused, s.shift_down(g));
        let (mut v, mut r) = (zero, s.abs(s.constant(&POWERS[steps])));
        // The new `gq` and `r`, with their constant terms.
        let mut whole = [zero; 2];

        for spent in POWERS[..steps].iter().rev() {
            let swap = s.clear(s.is_multiple(g0, m), s.greater(delta, zero));
            delta = s.add(one, s.select(swap, s.sub(zero, delta), delta));

            let (by_f0, by_g0) = (Factor::new(s, f0, m), Factor::new(s, g0, m));
            // Each step waits for g₀, so on its path the other factor is the one that is prepared.
            let by_fu = Factor::new(s, fu, m);
            whole = [
                s.cross([gq, g0], [by_f0, by_fu], m),
                s.cross([r, v], [by_f0, by_g0], m),
            ];
            // The top coefficient of f is spent, and its lane becomes the gap below u.
            fu = s.clear(s.constant(spent), s.select(swap, gq, fu));
            (f0, v) = (s.select(swap, g0, f0), s.select(swap, r, v));
            g0 = s.broadcast_first(whole[0]);
            (gq, r) = (s.shift_down(whole[0]), s.shift_down(whole[1]));
            s.bound(&[f0, fu, v, whole[0], whole[1]], m, |q| 2. * q);
        }

        s.store(saved_delta, delta);
        // Nothing is left of f and g, so these are u, v/x, x·q and r.
        store(field, [fu, v, whole[0], whole[1]], hop);
    });
}

/// Runs the steps of a usual hop. If it is not usual, the last entry has no constant term.
///
/// No lane passes `2q`, as in [`any_steps`].
fn usual_steps<S: OneRow>(s: S, plan: &Plan, [f, g]: [&[S::Lane]; 2], hop: &mut Hop<S::Lane>) {
    pass!(s, {
        let field = Field::new(s, plan);
        let m = field.m;
        // While the remainders need two rows, both cofactors fit one.
        let mut f = Remainder::load(s, f, s.abs(s.constant(&POWERS[16])));
        let mut g = Remainder::load(s, &g[1..], s.abs(s.constant(&POWERS[8])));
        for _ in 0..DEGREE - 8 {
            (f, g) = (g, f.modulo::<2>(s, g, m));
        }
        [f.rows[1], f.rows[2]] = s.part_halves(f.rows[2]);
        [g.rows[1], g.rows[2]] = s.part_halves(g.rows[2]);
        for _ in 0..8 {
            (f, g) = (g, f.modulo::<1>(s, g, m));
        }
        let ([_, v, u], [_, r, q]) = (f.rows, g.rows);
        store(field, [u, v, q, r], hop);
    });
}

/// A remainder in Euclid's algorithm, from its leading coefficient down.
#[derive(Clone, Copy)]
struct Remainder<S: OneRow> {
    /// That coefficient, in every lane.
    lead: S::Vector,
    /// One or two rows of its other coefficients, and then its *cofactors*: its two entries of the
    /// matrix, the last one first. These run downwards too, and end with their constant terms.
    rows: [S::Vector; 3],
}

impl<S: OneRow> Remainder<S> {
    #[inline(always)]
    fn load(s: S, lanes: &[S::Lane], cofactors: S::Vector) -> Self {
        Self {
            lead: s.broadcast_first(s.load_at(lanes, 0)),
            rows: [s.load_at(lanes, 1), s.load_at(lanes, 17), cofactors],
        }
    }

    /// A multiple of the remainder by a `divisor` of one degree less. Both have `ROWS` of coefficients.
    #[inline(always)]
    fn modulo<const ROWS: usize>(self, s: S, divisor: Self, m: Modulo<S>) -> Self {
        let mut times_x = divisor;
        unroll!(I in 0, 3 => if I >= ROWS {
            times_x.rows[I] = s.shift_down(divisor.rows[I]);
        });
        let half_way = times_x.cancel::<ROWS>(s, self, m);
        half_way.cancel::<ROWS>(s, divisor, m)
    }

    /// Cancels the leading coefficient against that of an `older` remainder.
    #[inline(always)]
    fn cancel<const ROWS: usize>(self, s: S, older: Self, m: Modulo<S>) -> Self {
        let (a, b) = (Factor::new(s, older.lead, m), Factor::new(s, self.lead, m));
        // The next step waits for the first row, so there it is the older factors that are prepared.
        let by_first = Factor::new(s, older.rows[0], m);
        let [first, second, third] = [
            s.cross([self.rows[0], self.lead], [a, by_first], m),
            s.cross([self.rows[1], older.rows[1]], [a, b], m),
            s.cross([self.rows[2], older.rows[2]], [a, b], m),
        ];
        s.bound(&[first, second, third], m, |q| 2. * q);
        Self {
            lead: s.broadcast_first(first),
            rows: match ROWS {
                1 => [s.shift_down(first), second, third],
                _ => [s.shift_in(first, second), s.shift_down(second), third],
            },
        }
    }
}

#[inline(always)]
fn store<S: OneRow>(field: Field<S>, entries: [S::Vector; 4], hop: &mut Hop<S::Lane>) {
    for (row, entry) in hop.as_flattened_mut().iter_mut().zip(field.settle(entries)) {
        field.s.store(row, field.s.swap_pairs(entry));
    }
}
