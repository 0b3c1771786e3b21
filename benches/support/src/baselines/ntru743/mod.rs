//! Products in (Z/2048)\[x\]/(x⁷⁴³ − 1), after "Optimizing polynomial convolution for NTRUEncrypt".
//!
//! The operands are padded to 768 coefficients and multiplied modulo 2¹⁶. Karatsuba, Toom-4 and
//! Toom-3 cut them to 384, 96 and 32, which leaves 3·7·5 = 105 products. The two Toom steps lose
//! four bits between them, and the ring needs only 11 of the 12 that remain.
//!
//! Until the smallest products are taken, a row holds eight coefficients of each operand, so one
//! pass splits both. After that it holds sixteen coefficients of a product.

mod pieces;
mod toom;

use sntrup_arith::internal::on_stack;
use sntrup_arith::{Backend, R3, Ring, Ring761};

use self::toom::{Karatsuba, Toom3, Toom4, join, join_threes, split};
use crate::baselines::simd::{Row, Rows, Simd, pass, with_simd};

/// The number of coefficients.
pub const N: usize = 743;
/// The modulus.
pub const Q: i16 = 2048;

/// The rows for 105 blocks of four and for 243 of three, each rounded up to sixteen blocks.
/// The tiles of the smallest products follow them.
const TOOM_ROWS: usize = 112 * 4 + pieces::TILE_ROWS;
const KARATSUBA_ROWS: usize = 256 * 3 + pieces::TILE_ROWS;

/// How to multiply. All share their vector code.
#[derive(Clone, Copy, Debug)]
pub enum Method {
    /// The paper's 105 products, each by two more levels of Karatsuba. This is the fastest.
    Toom,
    /// The paper's 105 products, each by the schoolbook method.
    ToomSchoolbook,
    /// The paper's baseline: five levels of Karatsuba, and 243 schoolbook products of 24
    /// coefficients.
    Karatsuba,
}

impl Method {
    /// Every method.
    pub const ALL: [Self; 3] = [Self::Toom, Self::ToomSchoolbook, Self::Karatsuba];
}

/// Multiplies `a` and `b`, whose coefficients may be anything. The product's are from 0 to 2047.
pub fn mul(backend: Backend, method: Method, a: &[i16; N], b: &[i16; N], product: &mut [i16; N]) {
    with_simd!(backend, |s| match method {
        Method::Toom | Method::ToomSchoolbook => on_stack(|work| {
            toom(s, method, a, b, work);
            fold_cyclic(s, &work.0, product);
        }),
        Method::Karatsuba => on_stack(|work| {
            karatsuba(s, a, b, work);
            fold_cyclic(s, &work.0, product);
        }),
    });
}

/// Multiplies in NTRU Prime's R/3 by [`Method::Toom`]. The product's coefficients are −1, 0 and 1.
pub fn mul_r3(backend: Backend, a: &R3<Ring761>, b: &R3<Ring761>, product: &mut [i16; Ring761::P]) {
    with_simd!(backend, |s| on_stack(|work| {
        toom(s, Method::Toom, a.coefficients(), b.coefficients(), work);
        fold_trinomial(s, &mut work.0, product);
    }));
}

/// Leaves the product modulo 2¹² in the first 96 rows of `work`, which starts as zero.
fn toom<S: Simd>(s: S, method: Method, a: &[i16], b: &[i16], Rows(work): &mut Rows<TOOM_ROWS>) {
    let rows = &mut *work;
    pass!(s, {
        interleave(s, a, b, rows);
        split(s, Karatsuba, rows, 1, 48);
        split(s, Toom4, rows, 3, 12);
        split(s, Toom3, rows, 21, 4);
    });
    match method {
        Method::Toom => pieces::by_karatsuba(s, work),
        _ => pieces::by_schoolbook::<S, 4>(s, work),
    }
    pass!(s, {
        join(s, Toom3, work, 21, 4);
        join(s, Toom4, work, 3, 12);
        join(s, Karatsuba, work, 1, 48);
    });
}

/// The same modulo 2¹⁶.
fn karatsuba<S: Simd>(s: S, a: &[i16], b: &[i16], Rows(work): &mut Rows<KARATSUBA_ROWS>) {
    let rows = &mut *work;
    pass!(s, {
        interleave(s, a, b, rows);
        split(s, Karatsuba, rows, 1, 48);
        split(s, Karatsuba, rows, 3, 24);
        split(s, Karatsuba, rows, 9, 12);
        split(s, Karatsuba, rows, 27, 6);
        split(s, Karatsuba, rows, 81, 3);
    });
    pieces::by_schoolbook::<S, 3>(s, work);
    pass!(s, {
        join_threes(s, work, 81);
        join(s, Karatsuba, work, 27, 6);
        join(s, Karatsuba, work, 9, 12);
        join(s, Karatsuba, work, 3, 24);
        join(s, Karatsuba, work, 1, 48);
    });
}

/// Puts operands of equal length side by side in `rows`.
#[inline(always)]
fn interleave<S: Simd>(s: S, a: &[i16], b: &[i16], rows: &mut [Row]) {
    let ((a, a_tail), (b, b_tail)) = (a.as_chunks(), b.as_chunks());
    for (row, (a, b)) in rows.iter_mut().zip(a.iter().zip(b)) {
        s.store(row, s.load_halves(a, b));
    }
    rows[a.len()][..a_tail.len()].copy_from_slice(a_tail);
    rows[a.len()][8..][..b_tail.len()].copy_from_slice(b_tail);
}

/// Reduces modulo x⁷⁴³ − 1 and 2048.
fn fold_cyclic<S: Simd>(s: S, full: &[Row], product: &mut [i16; N]) {
    pass!(s, {
        let (low, high) = full.as_flattened().split_at(N);
        for (out, (low, high)) in product.iter_mut().zip(low.iter().zip(high)) {
            *out = low.wrapping_add(*high) & (Q - 1);
        }
    });
}

/// Reduces modulo x⁷⁶¹ − x − 1 and 3.
///
/// Over the integers a coefficient is at most 761 before the reduction, and 1522 after it. So its
/// low twelve bits determine it.
fn fold_trinomial<S: Simd>(s: S, full: &mut [Row], product: &mut [i16; Ring761::P]) {
    const P: usize = Ring761::P;
    pass!(s, {
        let full = full.as_flattened_mut();
        // The loop adds this term to the constant one, though it is too low to wrap around.
        full[0] = full[0].wrapping_sub(full[P - 1]);
        for row in 0..P.div_ceil(16) {
            // The last row overlaps the one before it.
            let start = (16 * row).min(P - 16);
            let mut sum = s.splat(0);
            for offset in [0, P - 1, P] {
                sum = s.add(sum, s.load(&full[start + offset..].as_chunks().0[0]));
            }
            s.store(&mut product[start..].as_chunks_mut().0[0], mod_3(s, sum));
        }
    });
}

/// The centred residue modulo 3 of the number from −1537 to 2558 that has `a`'s low twelve bits.
#[inline(always)]
fn mod_3<S: Simd>(s: S, a: S::Vector) -> S::Vector {
    let positive = s.and(s.add(a, s.splat(3 * 512 + 1)), s.splat(0xFFF));
    let quotient = s.mul_high(positive, s.splat(21846));
    s.sub(s.sub(positive, s.times(quotient, 3)), s.splat(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mod_3_is_right_whatever_the_top_bits() {
        for backend in Backend::available() {
            for value in -1537..=2558_i16 {
                let mut row: Row = std::array::from_fn(|top| value ^ ((top as i16) << 12));
                with_simd!(backend, |s| {
                    let residues = mod_3(s, s.load(&row));
                    s.store(&mut row, residues);
                });
                assert_eq!(row, [(value + 1).rem_euclid(3) - 1; 16], "{backend:?}");
            }
        }
    }
}
