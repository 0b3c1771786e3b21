//! Loops over arrays, which the compiler vectorises where it can.

use super::{Row, Simd};

#[derive(Clone, Copy, Debug)]
pub struct Portable;

#[inline(always)]
fn zip(mut a: Row, b: Row, operation: impl Fn(i16, i16) -> i16) -> Row {
    for i in 0..16 {
        a[i] = operation(a[i], b[i]);
    }
    a
}

#[inline(always)]
fn wide_product(a: i16, b: i16) -> i32 {
    i32::from(a).wrapping_mul(b.into())
}

impl Simd for Portable {
    type Vector = Row;

    #[inline(never)]
    fn enter(self, body: impl FnOnce()) {
        body();
    }

    #[inline(always)]
    fn load(self, row: &Row) -> Row {
        *row
    }

    #[inline(always)]
    fn load_halves(self, low: &[i16; 8], high: &[i16; 8]) -> Row {
        let mut row = [0; 16];
        row[..8].copy_from_slice(low);
        row[8..].copy_from_slice(high);
        row
    }

    #[inline(always)]
    fn store(self, row: &mut Row, a: Row) {
        *row = a;
    }

    #[inline(always)]
    fn splat(self, value: i16) -> Row {
        [value; 16]
    }

    #[inline(always)]
    fn add(self, a: Row, b: Row) -> Row {
        zip(a, b, i16::wrapping_add)
    }

    #[inline(always)]
    fn sub(self, a: Row, b: Row) -> Row {
        zip(a, b, i16::wrapping_sub)
    }

    #[inline(always)]
    fn and(self, a: Row, b: Row) -> Row {
        zip(a, b, |a, b| a & b)
    }

    #[inline(always)]
    fn mul(self, a: Row, b: Row) -> Row {
        zip(a, b, i16::wrapping_mul)
    }

    #[inline(always)]
    fn mul_high(self, a: Row, b: Row) -> Row {
        zip(a, b, |a, b| (wide_product(a, b) >> 16) as i16)
    }

    #[inline(always)]
    fn mul_round(self, a: Row, b: Row) -> Row {
        zip(a, b, |a, b| {
            (wide_product(a, b).wrapping_add(1 << 14) >> 15) as i16
        })
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self, a: Row) -> Row {
        zip(a, a, |a, _| a >> BITS)
    }

    #[inline(always)]
    fn transpose_halves(self, rows: [Row; 8]) -> [Row; 8] {
        let mut columns = rows;
        for (i, column) in columns.iter_mut().enumerate() {
            for (j, row) in rows.iter().enumerate() {
                (column[j], column[j + 8]) = (row[i], row[i + 8]);
            }
        }
        columns
    }
}
