//! One product of length `3n` from five of length `n + 1`, by evaluation at 0, 1, −1, `x` and ∞.
//!
//! The four finite points share a bundle. The names are those of the [parent module](super).

use super::digits::{
    Rows, carve, difference, divide_by_x_squared_minus_1, rows_at, run, run_mut, runs, sum,
};
use super::two_way::{self, Bundle, bundle, unbundle};
use crate::quotient::quotient;
use crate::simd::{Bytes, pass};

/// The rows in each operand of the five products, which has `n + 1` digits.
///
/// With `3n > p` the top part is shorter than `n`, so even the value at `x` fits.
const fn part_rows(p: usize) -> usize {
    quotient::<96>(p + 3) + 1
}

/// The scratch space that [`mul`] needs.
pub(super) const fn scratch_rows(p: usize) -> usize {
    let rows = part_rows(p);
    let for_one = two_way::one_scratch_length(rows);
    let for_four = 2 * rows + two_way::four_scratch_length(rows);
    let blocks = if for_one > for_four {
        for_one
    } else {
        for_four
    };
    (1 + two_way::one_product_length(rows)) + 8 * rows + 4 * blocks
}

/// Multiplies two polynomials of `p` trits in `(Z/3)[x]`, in `scratch` that may hold anything.
///
/// The result starts with the `2p − 1` digits of the product and a zero.
pub(super) fn mul<'a, S: Bytes>(
    s: S,
    f: &[S::Trit],
    g: &[S::Trit],
    mut scratch: &'a mut Rows<S>,
) -> &'a mut Rows<S> {
    let rows = part_rows(f.len());
    let n = 32 * rows - 1;
    // H(∞) follows a margin. `shared` holds the parts, then the other four products, and then H.
    let [at_infinity] = carve(&mut scratch, 1 + two_way::one_product_length(rows));
    let [shared] = carve(&mut scratch, 8 * rows);
    let mut blocks = scratch.as_chunks_mut().0;

    let [f_parts, g_parts] = carve(&mut &mut *shared, 3 * (1 + rows));
    let (f, g) = (split(s, f_parts, f, rows), split(s, g_parts, g, rows));
    at_infinity[0] = [0.into(); 32];
    two_way::mul_one(s, &mut at_infinity[1..], &f[2][1..], &g[2][1..], blocks);

    let [f_values, g_values] = carve(&mut blocks, rows);
    evaluate(s, f_values, f);
    evaluate(s, g_values, g);
    let products = shared.as_chunks_mut().0;
    two_way::mul_four(s, products, f_values, g_values, blocks);

    // The values are spent, so the terms of the interpolation take their room.
    let [at_0, plus, minus, at_x] = carve(&mut scratch, 2 * rows + 1);
    separate(s, [at_0, plus, minus, at_x], products);
    let u = find_u(s, at_x, [at_0, plus, minus, at_infinity]);
    assemble(s, shared, [at_0, plus, minus, u, &at_infinity[1..]], n);
    shared
}

/// Converts `f` to the digits of `F₀`, `F₁` and `F₂`. Each is a margin and then `rows` rows.
fn split<'a, S: Bytes>(
    s: S,
    mut room: &'a mut Rows<S>,
    f: &[S::Trit],
    rows: usize,
) -> [&'a Rows<S>; 3] {
    let n = 32 * rows - 1;
    let [f0, f1, f2] = carve(&mut room, 1 + rows);
    to_digits(s, f0, &f[..n]);
    to_digits(s, f1, &f[n..2 * n]);
    to_digits(s, f2, &f[2 * n..]);
    [f0, f1, f2]
}

/// Fills `part` with a margin, the digits of at least 32 `trits`, and zeros.
fn to_digits<S: Bytes>(s: S, part: &mut Rows<S>, trits: &[S::Trit]) {
    pass!(s, {
        s.store8(&mut part[0], s.splat8(0));
        let mut runs = trits.as_chunks().0.iter();
        for row in &mut part[1..] {
            match runs.next() {
                Some(run) => s.narrow_trits(row, run),
                None => s.store8(row, s.splat8(0)),
            }
        }
        // The trits left over are in a last run that overlaps the one before it.
        let last = trits.len() - 32;
        s.narrow_trits(
            run_mut(part.as_flattened_mut(), 32 + last),
            run(trits, last),
        );
    });
}

/// Bundles the digits of `F₀ + F₁t + F₂t²` at 0, 1, −1 and `x`. Each part follows a margin.
fn evaluate<S: Bytes>(s: S, values: &mut Bundle<S>, [f0, f1, f2]: [&Rows<S>; 3]) {
    pass!(s, {
        let rows = values.len();
        let (f1_x, f2_x2) = (rows_at(f1, 31, rows), rows_at(f2, 30, rows));
        let (f0, f1, f2) = (&f0[1..][..rows], &f1[1..][..rows], &f2[1..][..rows]);
        for i in 0..rows {
            let (at_0, odd) = (s.load8(&f0[i]), s.load8(&f1[i]));
            let even = s.add8(at_0, s.load8(&f2[i]));
            let (at_1, at_minus_1) = (sum(s, even, odd), difference(s, even, odd));
            let at_x = sum(s, at_0, s.add8(s.load8(&f1_x[i]), s.load8(&f2_x2[i])));
            bundle(s, &mut values[i], [at_0, at_1, at_minus_1, at_x]);
        }
    });
}

/// Turns the four products into `H(0)`, `S`, `D` and `H(x)`, each followed by a margin.
fn separate<S: Bytes>(s: S, terms: [&mut Rows<S>; 4], products: &Bundle<S>) {
    pass!(s, {
        let rows = products.len();
        unroll!(K in 0, 4 => s.store8(&mut terms[K][rows], s.splat8(0)));
        for (i, block) in products.iter().enumerate() {
            let [at_0, at_1, at_minus_1, at_x] = unbundle(s, block);
            let (plus, minus) = (sum(s, at_1, at_minus_1), difference(s, at_1, at_minus_1));
            unroll!(K in 0, 4 => s.store8(&mut terms[K][i], [at_0, plus, minus, at_x][K]));
        }
    });
}

/// Turns `H(x)` into `U`, given `H(0)`, `S`, `D` and `H(∞)`. Only the last has its margin first.
fn find_u<'a, S: Bytes>(
    s: S,
    u: &'a mut Rows<S>,
    [at_0, plus, minus, at_infinity]: [&Rows<S>; 4],
) -> &'a Rows<S> {
    let rows = u.len() - 1;
    // S·x + D + H(x)/x. Its first two digits affect only the remainder, so leave them out, and
    // the quotient starts at digit 0.
    let dividend = u.as_flattened_mut();
    pass!(s, {
        let (plus, minus) = (rows_at(plus, 1, rows), rows_at(minus, 2, rows));
        for i in 0..rows {
            let terms = s.add8(s.load8(&plus[i]), s.load8(&minus[i]));
            let digits = sum(s, terms, s.load8(run(&dividend[3..], 32 * i)));
            s.store8(run_mut(dividend, 32 * i), digits);
        }
    });
    let u = &mut u[..rows];
    divide_by_x_squared_minus_1(s, u);
    // Add H(0)/x − H(∞)·x.
    pass!(s, {
        let (added, subtracted) = (rows_at(at_0, 1, u.len()), rows_at(at_infinity, 31, u.len()));
        for i in 0..u.len() {
            let total = s.add8(s.load8(&u[i]), s.load8(&added[i]));
            s.store8(&mut u[i], difference(s, total, s.load8(&subtracted[i])));
        }
        u
    })
}

/// Writes the `6n` digits of `H`, from `H(0)`, `S`, `D`, `U` and `H(∞)` of `2n` digits each.
fn assemble<S: Bytes>(s: S, h: &mut Rows<S>, terms: [&Rows<S>; 5], n: usize) {
    pass!(s, {
        let h = h.as_flattened_mut();
        for i in runs(n) {
            let (mut low, mut high) = ([s.splat8(0); 5], [s.splat8(0); 5]);
            unroll!(K in 0, 5 => {
                let (lower, upper) = terms[K].as_flattened().split_at(n);
                (low[K], high[K]) = (s.load8(run(lower, i)), s.load8(run(&upper[..n], i)));
            });
            // The upper n digits of each coefficient overlap the lower n of the next.
            let (low, high) = (coefficients(s, low), coefficients(s, high));
            let parts = [
                low[0],
                difference(s, high[0], low[1]),
                difference(s, s.splat8(0), s.add8(high[1], low[2])),
                difference(s, low[3], high[2]),
                sum(s, high[3], low[4]),
                high[4],
            ];
            unroll!(K in 0, 6 => s.store8(run_mut(&mut h[K * n..][..n], i), parts[K]));
        }
    });
}

/// The coefficients `H₀`, `−H₁`, `−H₂`, `H₃` and `H₄`, as digits, except that `−H₂` is at most 6.
#[inline(always)]
fn coefficients<S: Bytes>(s: S, terms: [S::Bytes; 5]) -> [S::Bytes; 5] {
    let [at_0, plus, minus, u, at_infinity] = terms;
    let middle = s.add8(s.add8(at_0, plus), at_infinity);
    [at_0, sum(s, u, minus), middle, u, at_infinity]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{ByteInterval, ByteRange};

    #[test]
    fn the_coefficients_keep_their_bounds() {
        let found = coefficients(ByteInterval, [ByteRange::up_to(2); 5]);
        assert_eq!(found, [2, 2, 6, 2, 2].map(ByteRange::up_to));
    }
}
