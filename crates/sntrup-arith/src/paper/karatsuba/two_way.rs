//! Karatsuba's method over Z/3, down to 16×16 products made of integer multiplications.
//!
//! Four products are computed at once. Row `i` of a *bundle* holds digits `8i` to `8i + 7` of four
//! polynomials, one in each quarter. Nothing crosses between quarters, so nothing is shuffled.

use super::digits::{Rows, carve, difference, sum};
use crate::simd::{ByteRow, Bytes, pass};

/// Four rows of a bundle. They hold 32 digits of each of its polynomials.
type Block<S> = [ByteRow<<S as Bytes>::Byte>; 4];

/// The blocks of a bundle, or of scratch space.
pub(super) type Bundle<S> = [Block<S>];

/// The length of the lower half of an operand. The upper half may be one shorter.
const fn lower_length(length: usize) -> usize {
    (length + 1) >> 1
}

/// The blocks of scratch space that [`mul_four`] needs: a middle product for each level.
pub(super) const fn four_scratch_length(mut length: usize) -> usize {
    let mut total = 0;
    while length > 1 {
        length = lower_length(length);
        total += 2 * length;
    }
    total
}

/// The blocks that [`mul_one`] needs: two operands, their product, and room to compute it.
pub(super) const fn one_scratch_length(length: usize) -> usize {
    4 * lower_length(length) + four_scratch_length(lower_length(length))
}

/// The rows that [`mul_one`] writes.
pub(super) const fn one_product_length(length: usize) -> usize {
    4 * lower_length(length)
}

/// Stores a row of each of four polynomials as a block.
#[inline(always)]
pub(super) fn bundle<S: Bytes>(s: S, block: &mut Block<S>, rows: [S::Bytes; 4]) {
    let rows = transpose(s, rows);
    unroll!(I in 0, 4 => s.store8(&mut block[I], rows[I]));
}

/// Undoes [`bundle`].
#[inline(always)]
pub(super) fn unbundle<S: Bytes>(s: S, block: &Block<S>) -> [S::Bytes; 4] {
    transpose(s, load(s, block))
}

/// Transposes a 4×4 matrix of quarters.
#[inline(always)]
fn transpose<S: Bytes>(s: S, [a, b, c, d]: [S::Bytes; 4]) -> [S::Bytes; 4] {
    let ([ab_even, ab_odd], [cd_even, cd_odd]) = (s.zip_quarters(a, b), s.zip_quarters(c, d));
    let [first, third] = s.zip_halves(ab_even, cd_even);
    let [second, fourth] = s.zip_halves(ab_odd, cd_odd);
    [first, second, third, fourth]
}

#[inline(always)]
fn load<S: Bytes>(s: S, [a, b, c, d]: &Block<S>) -> [S::Bytes; 4] {
    [s.load8(a), s.load8(b), s.load8(c), s.load8(d)]
}

/// Loads a row of a block that may lie past the end of a short upper half.
#[inline(always)]
fn load_or_zero<S: Bytes>(s: S, block: Option<&Block<S>>, row: usize) -> S::Bytes {
    match block {
        Some(block) => s.load8(&block[row]),
        None => s.splat8(0),
    }
}

/// Multiplies two lone polynomials, as a bundle of the four products of their halves. That costs a
/// third as much as a bundle of the full length. Takes and gives digits.
pub(super) fn mul_one<S: Bytes>(
    s: S,
    product: &mut Rows<S>,
    a: &Rows<S>,
    b: &Rows<S>,
    mut scratch: &mut Bundle<S>,
) {
    let split = lower_length(a.len());
    let [a_halves, b_halves] = carve(&mut scratch, split);
    let [products] = carve(&mut scratch, 2 * split);
    bundle_halves(s, a_halves, b_halves, a, b);
    mul_four(s, products, a_halves, b_halves, scratch);
    pass!(s, {
        for i in 0..split {
            let [low_00, low_01, low_10, low_11] = unbundle(s, &products[i]);
            let [high_00, high_01, high_10, high_11] = unbundle(s, &products[split + i]);
            let second = sum(s, high_00, s.add8(low_01, low_10));
            let third = sum(s, low_11, s.add8(high_01, high_10));
            let parts = [low_00, second, third, high_11];
            unroll!(K in 0, 4 => s.store8(&mut product[K * split + i], parts[K]));
        }
    });
}

/// Bundles `a₀, a₀, a₁, a₁` and `b₀, b₁, b₀, b₁`.
fn bundle_halves<S: Bytes>(
    s: S,
    a_halves: &mut Bundle<S>,
    b_halves: &mut Bundle<S>,
    a: &Rows<S>,
    b: &Rows<S>,
) {
    pass!(s, {
        let (split, zeros) = (a_halves.len(), &[0.into(); 32]);
        for i in 0..split {
            let (a0, a1) = (s.load8(&a[i]), s.load8(a.get(split + i).unwrap_or(zeros)));
            let (b0, b1) = (s.load8(&b[i]), s.load8(b.get(split + i).unwrap_or(zeros)));
            bundle(s, &mut a_halves[i], [a0, a0, a1, a1]);
            bundle(s, &mut b_halves[i], [b0, b1, b0, b1]);
        }
    });
}

/// Multiplies two bundles of the same length into one of twice that. Takes and gives digits.
#[inline(always)]
pub(super) fn mul_four<S: Bytes>(
    s: S,
    product: &mut Bundle<S>,
    a: &Bundle<S>,
    b: &Bundle<S>,
    scratch: &mut Bundle<S>,
) {
    match (a, b) {
        ([a], [b]) => mul_32(s, product, a, b),
        _ => mul_by_halves(s, product, a, b, scratch),
    }
}

/// One level of [`mul_four`], for two blocks or more.
fn mul_by_halves<S: Bytes>(
    s: S,
    product: &mut Bundle<S>,
    a: &Bundle<S>,
    b: &Bundle<S>,
    mut scratch: &mut Bundle<S>,
) {
    pass!(s, {
        let split = lower_length(a.len());
        let ((a0, a1), (b0, b1)) = (a.split_at(split), b.split_at(split));
        let (low, high) = product.split_at_mut(2 * split);
        let [middle] = carve(&mut scratch, 2 * split);

        // The middle product comes first, so that its operands can borrow the room of the low one.
        let (a_middle, b_middle) = low.split_at_mut(split);
        for i in 0..split {
            for row in 0..4 {
                let (a0, a1) = (s.load8(&a0[i][row]), load_or_zero(s, a1.get(i), row));
                let (b0, b1) = (s.load8(&b0[i][row]), load_or_zero(s, b1.get(i), row));
                s.store8(&mut a_middle[i][row], difference(s, a0, a1));
                s.store8(&mut b_middle[i][row], difference(s, b1, b0));
            }
        }
        mul_four(s, middle, a_middle, b_middle, scratch);
        mul_four(s, low, a0, b0, scratch);
        mul_four(s, high, a1, b1, scratch);
        add_middle(s, low, high, middle);
    });
}

/// Adds `low + middle + high` to the upper half of `low` and the lower half of `high`, as digits.
#[inline(always)]
fn add_middle<S: Bytes>(s: S, low: &mut Bundle<S>, high: &mut Bundle<S>, middle: &Bundle<S>) {
    let split = low.len() >> 1;
    let (low_0, low_1) = low.split_at_mut(split);
    let (high_0, high_1) = high.split_at_mut(split);
    let (middle_0, middle_1) = middle.split_at(split);
    for i in 0..split {
        for row in 0..4 {
            let low = [s.load8(&low_0[i][row]), s.load8(&low_1[i][row])];
            let middle = [s.load8(&middle_0[i][row]), s.load8(&middle_1[i][row])];
            let high = [
                s.load8(&high_0[i][row]),
                load_or_zero(s, high_1.get(i), row),
            ];
            let [_, second, third, _] = join(s, low, middle, high);
            s.store8(&mut low_1[i][row], s.nibble_mod_3(second));
            s.store8(&mut high_0[i][row], s.nibble_mod_3(third));
        }
    }
}

/// 32×32 digits to digits. The three products are reduced only after they are joined.
fn mul_32<S: Bytes>(s: S, product: &mut Bundle<S>, a: &Block<S>, b: &Block<S>) {
    pass!(s, {
        let product = product[..2].as_flattened_mut();
        let ([a0, a1, a2, a3], [b0, b1, b2, b3]) = (load(s, a), load(s, b));
        let a_middle = [difference(s, a0, a2), difference(s, a1, a3)];
        let b_middle = [difference(s, b2, b0), difference(s, b3, b1)];
        let middle = mul_16(s, a_middle, b_middle);
        let low = mul_16(s, [a0, a1], [b0, b1]);
        let high = mul_16(s, [a2, a3], [b2, b3]);
        unroll!(I in 0, 2 => {
            let (low, high) = ([low[I], low[I + 2]], [high[I], high[I + 2]]);
            // The halves of one product sum to at most 64, so no part exceeds 192.
            let parts = join(s, low, [middle[I], middle[I + 2]], high);
            unroll!(K in 0, 4 => s.store8(&mut product[2 * K + I], s.byte_mod_3(parts[K])));
        });
    });
}

/// 16×16 digits over the integers. Coefficient `i` is at most `4(i + 1)` and `4(31 − i)`.
#[inline(always)]
fn mul_16<S: Bytes>(s: S, a: [S::Bytes; 2], b: [S::Bytes; 2]) -> [S::Bytes; 4] {
    // Each operand is four words, the coefficients of a polynomial in x⁴.
    let a = [a[0], s.word_down(a[0]), a[1], s.word_down(a[1])];
    let b = [b[0], s.word_down(b[0]), b[1], s.word_down(b[1])];
    let mut c = [s.splat8(0); 7];
    unroll!(I in 0, 4 => unroll!(J in 0, 4 => {
        c[I + J] = s.add8(c[I + J], s.mul_words(a[I], b[J]));
    }));
    // The even coefficients of the product are its rows. Each odd one straddles two.
    let mut rows = [c[0], c[2], c[4], c[6]];
    unroll!(I in 0, 3 => {
        rows[I] = s.add8(rows[I], s.word_up(c[2 * I + 1]));
        rows[I + 1] = s.add8(rows[I + 1], s.word_down(c[2 * I + 1]));
    });
    rows
}

/// The four parts of `low + (low + middle + high)·t + high·t²`, from the halves of the three
/// products. Each is a sum of at most four of those, not reduced.
#[inline(always)]
fn join<S: Bytes>(
    s: S,
    low: [S::Bytes; 2],
    middle: [S::Bytes; 2],
    high: [S::Bytes; 2],
) -> [S::Bytes; 4] {
    let shared = s.add8(low[1], high[0]);
    let second = s.add8(shared, s.add8(low[0], middle[0]));
    let third = s.add8(shared, s.add8(middle[1], high[1]));
    [low[0], second, third, high[1]]
}

#[cfg(test)]
mod tests {
    use std::vec;

    use super::*;
    use crate::simd::{ByteInterval, ByteRange};

    #[test]
    fn the_integer_products_keep_their_bounds() {
        let digits = [ByteRange::up_to(2); 2];
        let product = mul_16(ByteInterval, digits, digits);
        for (row, bytes) in product.iter().enumerate() {
            for (place, byte) in bytes.iter().enumerate() {
                let i = 8 * row + place % 8;
                assert_eq!(usize::from(byte.max), 4 * (i + 1).min(31 - i));
            }
        }
        let parts = [0, 1].map(|i| {
            let halves = [product[i], product[i + 2]];
            join(ByteInterval, halves, halves, halves)
        });
        let bytes = parts.as_flattened().as_flattened().iter();
        assert_eq!(bytes.map(|byte| byte.max).max(), Some(192));
    }

    #[test]
    fn products_of_any_length_are_digits() {
        let (digits, dirty) = (ByteRange::up_to(2), ByteRange::up_to(255));
        let are_digits = |rows: &Rows<ByteInterval>| rows.as_flattened().iter().all(|a| a.max < 3);
        for length in 1..=14 {
            let a = vec![[digits; 4]; length];
            let mut product = vec![[dirty; 4]; 2 * length];
            let mut scratch = vec![[dirty; 4]; four_scratch_length(length)];
            mul_four(ByteInterval, &mut product, &a, &a, &mut scratch);
            assert!(are_digits(product.as_flattened()), "{length} blocks");

            let a = vec![digits; length];
            let mut product = vec![dirty; one_product_length(length)];
            let mut scratch = vec![[dirty; 4]; one_scratch_length(length)];
            mul_one(ByteInterval, &mut product, &a, &a, &mut scratch);
            assert!(are_digits(&product), "{length} rows");
        }
    }
}
