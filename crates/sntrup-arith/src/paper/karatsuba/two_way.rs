//! Karatsuba's method over Z/3, down to 16×16 products made of integer multiplications.
//!
//! Two products are computed at once. A *paired* row holds sixteen digits of one polynomial in its
//! low half and the same sixteen of another in its high half, so nothing crosses between halves.

use super::digits::{add, carve, sum};
use crate::simd::{ByteRow, Bytes, pass};

/// Lengths are multiples of this, the longest product that is computed in one pass.
pub(super) const STEP: usize = 64;

/// The length of the lower part, which is the longer one.
const fn lower_length(length: usize) -> usize {
    (length >> 1).next_multiple_of(STEP)
}

/// The scratch space that [`mul_two`] needs. It is also enough for [`mul_one`].
pub(super) const fn scratch_length(mut length: usize) -> usize {
    // Each level has two paired operands and their product.
    let mut total = 8 * length;
    while length > STEP {
        length = lower_length(length);
        total += 8 * length;
    }
    total
}

/// Sets each of `products` to the product of the first `length` digits of its two operands.
pub(super) fn mul_two<S: Bytes>(
    s: S,
    products: [&mut [S::Byte]; 2],
    a: [&[S::Byte]; 2],
    b: [&[S::Byte]; 2],
    length: usize,
    scratch: &mut [S::Byte],
) {
    let mut scratch = scratch.as_chunks_mut().0;
    let [a_paired, b_paired] = carve(&mut scratch, length >> 4);
    let [product] = carve(&mut scratch, length >> 3);
    pair(s, a_paired, a);
    pair(s, b_paired, b);
    mul_paired(s, product, a_paired, b_paired, scratch);
    unpair(s, products, product);
}

/// A product without a partner, as two pairs of half the length. Those cost two thirds as much as
/// one pair of the full length. The operands are followed by [`STEP`] zeros.
pub(super) fn mul_one<S: Bytes>(
    s: S,
    product: &mut [S::Byte],
    a: &[S::Byte],
    b: &[S::Byte],
    length: usize,
    mut scratch: &mut [S::Byte],
) {
    let split = lower_length(length);
    let ((a0, a1), (b0, b1)) = (a.split_at(split), b.split_at(split));
    let (low, high) = product.split_at_mut(2 * split);
    let [a0_b1, a1_b0] = carve(&mut scratch, 2 * split);
    mul_two(s, [low, high], [a0, a1], [b0, b1], split, scratch);
    mul_two(s, [a0_b1, a1_b0], [a0, a1], [b1, b0], split, scratch);
    add(s, &mut product[split..], a0_b1);
    add(s, &mut product[split..], a1_b0);
}

fn pair<S: Bytes>(s: S, paired: &mut [ByteRow<S::Byte>], [low, high]: [&[S::Byte]; 2]) {
    pass!(s, {
        let sources = low.as_chunks().0.iter().zip(high.as_chunks().0);
        for ([even, odd], (low, high)) in paired.as_chunks_mut().0.iter_mut().zip(sources) {
            let zipped = s.zip_halves(s.load8(low), s.load8(high));
            s.store8(even, zipped[0]);
            s.store8(odd, zipped[1]);
        }
    });
}

fn unpair<S: Bytes>(s: S, [low, high]: [&mut [S::Byte]; 2], paired: &[ByteRow<S::Byte>]) {
    pass!(s, {
        let targets = low.as_chunks_mut().0.iter_mut().zip(high.as_chunks_mut().0);
        for ([even, odd], (low, high)) in paired.as_chunks().0.iter().zip(targets) {
            let zipped = s.zip_halves(s.load8(even), s.load8(odd));
            s.store8(low, zipped[0]);
            s.store8(high, zipped[1]);
        }
    });
}

/// Multiplies paired rows of digits, whose number is a multiple of four. The product is digits.
fn mul_paired<S: Bytes>(
    s: S,
    product: &mut [ByteRow<S::Byte>],
    a: &[ByteRow<S::Byte>],
    b: &[ByteRow<S::Byte>],
    mut scratch: &mut [ByteRow<S::Byte>],
) {
    if a.len() == 4 {
        return pass!(s, { mul_64(s, product, a, b) });
    }
    let split = lower_length(16 * a.len()) >> 4;
    let [a_sum, b_sum] = carve(&mut scratch, split);
    let [middle] = carve(&mut scratch, 2 * split);
    add_parts(s, a_sum, b_sum, a, b);

    let (low, high) = product.split_at_mut(2 * split);
    mul_paired(s, low, &a[..split], &b[..split], scratch);
    mul_paired(s, high, &a[split..], &b[split..], scratch);
    mul_paired(s, middle, a_sum, b_sum, scratch);
    add_middle(s, low, high, middle);
}

/// Sets each sum to the lower part of its operand plus the upper part, which may be shorter.
fn add_parts<S: Bytes>(
    s: S,
    a_sum: &mut [ByteRow<S::Byte>],
    b_sum: &mut [ByteRow<S::Byte>],
    a: &[ByteRow<S::Byte>],
    b: &[ByteRow<S::Byte>],
) {
    pass!(s, {
        let split = a_sum.len();
        for (i, (a_sum, b_sum)) in a_sum.iter_mut().zip(b_sum).enumerate() {
            s.store8(a_sum, sum(s, s.load8(&a[i]), row_or_zero(s, a, split + i)));
            s.store8(b_sum, sum(s, s.load8(&b[i]), row_or_zero(s, b, split + i)));
        }
    });
}

/// Adds `middle − low − high` to the upper half of `low` and the lower half of `high`.
fn add_middle<S: Bytes>(
    s: S,
    low: &mut [ByteRow<S::Byte>],
    high: &mut [ByteRow<S::Byte>],
    middle: &[ByteRow<S::Byte>],
) {
    pass!(s, {
        let split = low.len() >> 1;
        for i in 0..split {
            let [second, third] = overlap(
                s,
                [s.load8(&low[i]), s.load8(&low[split + i])],
                [s.load8(&high[i]), row_or_zero(s, high, split + i)],
                [s.load8(&middle[i]), s.load8(&middle[split + i])],
                6,
            );
            s.store8(&mut low[split + i], s.nibble_mod_3(second));
            s.store8(&mut high[i], s.nibble_mod_3(third));
        }
    });
}

#[inline(always)]
fn row_or_zero<S: Bytes>(s: S, rows: &[ByteRow<S::Byte>], i: usize) -> S::Bytes {
    match rows.get(i) {
        Some(row) => s.load8(row),
        None => s.splat8(0),
    }
}

/// 64×64 digits to digits.
#[inline(always)]
fn mul_64<S: Bytes>(
    s: S,
    product: &mut [ByteRow<S::Byte>],
    a: &[ByteRow<S::Byte>],
    b: &[ByteRow<S::Byte>],
) {
    let ([a0, a1, a_sum], [b0, b1, b_sum]) = (parts_of_64(s, a), parts_of_64(s, b));
    let low = mul_32(s, a0, b0);
    let high = mul_32(s, a1, b1);
    let middle = mul_32(s, a_sum, b_sum);
    let product = &mut product[..8];
    for i in 0..2 {
        let [second, third] = overlap(
            s,
            [low[i], low[i + 2]],
            [high[i], high[i + 2]],
            [middle[i], middle[i + 2]],
            6,
        );
        s.store8(&mut product[i], low[i]);
        s.store8(&mut product[i + 2], s.nibble_mod_3(second));
        s.store8(&mut product[i + 4], s.nibble_mod_3(third));
        s.store8(&mut product[i + 6], high[i + 2]);
    }
}

/// The lower 32 digits, the upper 32, and their sum.
#[inline(always)]
fn parts_of_64<S: Bytes>(s: S, a: &[ByteRow<S::Byte>]) -> [[S::Bytes; 2]; 3] {
    let low = [s.load8(&a[0]), s.load8(&a[1])];
    let high = [s.load8(&a[2]), s.load8(&a[3])];
    [
        low,
        high,
        [sum(s, low[0], high[0]), sum(s, low[1], high[1])],
    ]
}

/// 32×32 digits to digits. The three products are reduced only after they are combined.
#[inline(always)]
fn mul_32<S: Bytes>(s: S, [a0, a1]: [S::Bytes; 2], [b0, b1]: [S::Bytes; 2]) -> [S::Bytes; 4] {
    let low = mul_16(s, a0, b0);
    let high = mul_16(s, a1, b1);
    let middle = mul_16(s, sum(s, a0, a1), sum(s, b0, b1));
    // The terms added are at most 64 together, and those subtracted at most 128.
    let [second, third] = overlap(s, low, high, middle, 129);
    [
        byte_mod_3(s, low[0]),
        byte_mod_3(s, second),
        byte_mod_3(s, third),
        byte_mod_3(s, high[1]),
    ]
}

/// 16×16 digits over the integers. Byte `i` of the two parts is at most `4(i + 1)` and `4(15 − i)`.
#[inline(always)]
fn mul_16<S: Bytes>(s: S, a: S::Bytes, b: S::Bytes) -> [S::Bytes; 2] {
    // With z = x⁴, a = even + z·odd, where each has words 0 and 2 only. Their products with one
    // word of b fill a half exactly. Collect these by their power of z.
    let zero = s.splat8(0);
    let (even, odd) = (a, s.window::<4>(a, zero));
    let mut z = [zero; 5];
    for i in 0..4 {
        let word = s.repeat(b, 4 * i, 4);
        z[i] = s.add8(z[i], s.mul_words(even, word));
        z[i + 1] = s.mul_words(odd, word);
    }
    let low = [
        s.window::<12>(zero, z[1]),
        s.window::<8>(zero, z[2]),
        s.window::<4>(zero, z[3]),
    ];
    let high = [
        s.window::<12>(z[1], zero),
        s.window::<8>(z[2], zero),
        s.window::<4>(z[3], zero),
    ];
    [
        s.add8(s.add8(z[0], low[0]), s.add8(low[1], low[2])),
        s.add8(s.add8(z[4], high[0]), s.add8(high[1], high[2])),
    ]
}

/// The second and third quarters of `low + (middle − low − high)·t + high·t²`, from the halves of
/// the three products. The `bias` is a multiple of 3 that keeps them from being negative.
#[inline(always)]
fn overlap<S: Bytes>(
    s: S,
    low: [S::Bytes; 2],
    high: [S::Bytes; 2],
    middle: [S::Bytes; 2],
    bias: u8,
) -> [S::Bytes; 2] {
    let bias = s.splat8(bias);
    [
        s.sub8(
            s.add8(s.add8(low[1], middle[0]), bias),
            s.add8(low[0], high[0]),
        ),
        s.sub8(
            s.add8(s.add8(high[0], middle[1]), bias),
            s.add8(low[1], high[1]),
        ),
    ]
}

/// `a mod 3` for `a < 224`, by adding its nibbles, since 16 is 1 in Z/3.
#[inline(always)]
fn byte_mod_3<S: Bytes>(s: S, a: S::Bytes) -> S::Bytes {
    let [low, high] = s.nibbles(a);
    sum(s, s.nibble_mod_3(low), high)
}
