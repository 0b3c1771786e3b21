//! Linear operations on polynomials over Z/3. They take and give digits: 0, 1 and 2.
//!
//! A polynomial is a slice of bytes that may start anywhere, so slicing multiplies or divides it
//! by a power of `x`. Operations work on whole rows of 32 and ignore what is left over.

use crate::simd::{ByteRow, Bytes, pass};

/// Takes `N` polynomials of `length` bytes off the front of `scratch`.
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

/// `a + b` in Z/3.
#[inline(always)]
pub(super) fn sum<S: Bytes>(s: S, a: S::Bytes, b: S::Bytes) -> S::Bytes {
    s.nibble_mod_3(s.add8(a, b))
}

/// Adds `source` to the start of `target`.
pub(super) fn add<S: Bytes>(s: S, target: &mut [S::Byte], source: &[S::Byte]) {
    pass!(s, {
        for (a, b) in rows(target, source) {
            s.store8(a, sum(s, s.load8(a), s.load8(b)));
        }
    });
}

/// Subtracts `source` from the start of `target`, by adding it twice.
pub(super) fn sub<S: Bytes>(s: S, target: &mut [S::Byte], source: &[S::Byte]) {
    pass!(s, {
        for (a, b) in rows(target, source) {
            let b = s.load8(b);
            s.store8(a, sum(s, s.load8(a), s.add8(b, b)));
        }
    });
}

#[inline(always)]
fn rows<'a, B>(
    target: &'a mut [B],
    source: &'a [B],
) -> impl Iterator<Item = (&'a mut ByteRow<B>, &'a ByteRow<B>)> {
    debug_assert!(target.len() >= source.len());
    target
        .as_chunks_mut()
        .0
        .iter_mut()
        .zip(source.as_chunks().0)
}

/// Divides by `x² − 1` in place, leaving two digits of remainder and then the quotient.
///
/// Digit `i` becomes the sum of digits `i`, `i + 2`, `i + 4` and so on. If `f` and `g` have been
/// divided, adding the remainder of `f` to each pair of digits of `g` divides `f·x²ᵐ + g`. So
/// parts that double in length are joined, with no chain of dependent steps as in long division.
pub(super) fn divide_by_x_squared_minus_1<S: Bytes>(s: S, dividend: &mut [S::Byte]) {
    pass!(s, {
        let rows = dividend.as_chunks_mut().0;
        for row in &mut *rows {
            s.store8(row, divide_row(s, s.load8(row)));
        }
        let mut length = 1;
        while length < rows.len() {
            let mut rest = &mut *rows;
            while let Some((g, f @ [_, ..])) = rest.split_at_mut_checked(length) {
                let first = s.load8(&f[0]);
                let remainder = s.repeat(s.zip_halves(first, first)[0], 0, 2);
                for row in g {
                    s.store8(row, sum(s, s.load8(row), remainder));
                }
                rest = f.get_mut(length..).unwrap_or_default();
            }
            length *= 2;
        }
    });
}

/// Divides 32 digits. Within a half, shifts double the reach of every sum at once.
#[inline(always)]
fn divide_row<S: Bytes>(s: S, a: S::Bytes) -> S::Bytes {
    let zero = s.splat8(0);
    let a = s.add8(a, s.window::<2>(a, zero));
    let a = sum(s, a, s.window::<4>(a, zero));
    let a = s.add8(a, s.window::<8>(a, zero));
    sum(s, a, s.repeat(s.zip_halves(a, zero)[1], 0, 2))
}
