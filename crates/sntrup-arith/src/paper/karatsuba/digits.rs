//! Linear operations on polynomials over Z/3. They take and give digits: 0, 1 and 2.
//!
//! A polynomial is stored in rows of 32 digits. A load may start anywhere in them, which multiplies
//! or divides by a power of `x`. It may then reach into a *margin*: a row of zeros at one end.

use crate::simd::{ByteRow, Bytes, pass};

/// The rows of a polynomial, or of scratch space.
pub(super) type Rows<S> = [ByteRow<<S as Bytes>::Byte>];

/// Takes `N` pieces of `length` rows off the front of `scratch`.
#[inline(always)]
pub(super) fn carve<'a, B, const N: usize>(
    scratch: &mut &'a mut [B],
    length: usize,
) -> [&'a mut [B]; N] {
    core::array::from_fn(|_| {
        let (taken, rest) = core::mem::take(scratch).split_at_mut(length);
        *scratch = rest;
        taken
    })
}

/// The starts of runs of 32 that cover `0..length` exactly, for `length ≥ 32`. The last may overlap
/// the one before it.
#[inline(always)]
pub(super) fn runs(length: usize) -> impl Iterator<Item = usize> {
    (0..(length + 31) >> 5).map(move |i| (32 * i).min(length - 32))
}

/// The 32 items from `start` on.
#[inline(always)]
pub(super) fn run<T>(items: &[T], start: usize) -> &[T; 32] {
    &items[start..start + 32].as_chunks().0[0]
}

/// The same, to be written.
#[inline(always)]
pub(super) fn run_mut<T>(items: &mut [T], start: usize) -> &mut [T; 32] {
    &mut items[start..start + 32].as_chunks_mut().0[0]
}

/// The `count` rows from digit `start` on.
#[inline(always)]
pub(super) fn rows_at<B>(rows: &[ByteRow<B>], start: usize, count: usize) -> &[ByteRow<B>] {
    &rows.as_flattened()[start..].as_chunks().0[..count]
}

/// `a + b` in Z/3, for `a + b < 16`.
#[inline(always)]
pub(super) fn sum<S: Bytes>(s: S, a: S::Bytes, b: S::Bytes) -> S::Bytes {
    s.nibble_mod_3(s.add8(a, b))
}

/// `a − b` in Z/3, for `a ≤ 6` and `b ≤ 9`.
#[inline(always)]
pub(super) fn difference<S: Bytes>(s: S, a: S::Bytes, b: S::Bytes) -> S::Bytes {
    sum(s, a, s.sub8(s.splat8(9), b))
}

/// Divides by `x² − 1` in place, leaving two digits of remainder and then the quotient.
///
/// Digit `i` becomes the sum of digits `i`, `i + 2`, `i + 4` and so on. If `f` and `g` have been
/// divided, adding the remainder of `f` to each pair of digits of `g` divides `f·x²ᵐ + g`. So
/// parts that double in length are joined, with no chain of dependent steps as in long division.
pub(super) fn divide_by_x_squared_minus_1<S: Bytes>(s: S, rows: &mut Rows<S>) {
    pass!(s, {
        for row in &mut *rows {
            s.store8(row, divide_row(s, s.load8(row)));
        }
        let mut length = 1;
        while length < rows.len() {
            let mut middle = length;
            while middle < rows.len() {
                let first = s.load8(&rows[middle]);
                let remainder = s.repeat_pair(s.zip_halves(first, first)[0]);
                for row in &mut rows[middle - length..middle] {
                    s.store8(row, sum(s, s.load8(row), remainder));
                }
                middle += 2 * length;
            }
            length *= 2;
        }
    });
}

/// Divides 32 digits. Within a half, shifts double the reach of every sum at once.
#[inline(always)]
fn divide_row<S: Bytes>(s: S, a: S::Bytes) -> S::Bytes {
    let a = s.add8(a, s.bytes_down::<2>(a));
    let a = sum(s, a, s.bytes_down::<4>(a));
    let a = s.add8(a, s.bytes_down::<8>(a));
    // The lower half also takes the remainder of the upper.
    sum(s, a, s.repeat_pair(s.zip_halves(a, s.splat8(0))[1]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{ByteInterval, ByteRange};

    #[test]
    fn every_operation_gives_digits() {
        let (s, up_to) = (ByteInterval, ByteRange::up_to);
        assert_eq!(sum(s, up_to(7), up_to(8)), up_to(2));
        assert_eq!(difference(s, up_to(6), up_to(9)), up_to(2));
        let mut rows = [up_to(2); 7];
        divide_by_x_squared_minus_1(s, &mut rows);
        assert_eq!(rows, [up_to(2); 7]);
    }
}
