//! Good's permutation: `xⁱ` becomes `y^(i mod 512)·z^(i mod k)`, for odd `k`.
//!
//! Row `j` of block `r` holds the coefficients of `y¹⁶ʳ·zʲ` to `y¹⁶ʳ⁺¹⁵·zʲ`. A coefficient keeps
//! its lane, so rows `r`, `r + 32`, `r + 64`, … only have to be blended into block `r`.

use super::transform::Blocks;
use crate::simd::{OneRow, Row, pass};

/// Permutes a polynomial into `blocks` that start as zeros.
pub(super) fn permute<S: OneRow, const K: usize>(
    s: S,
    blocks: &mut Blocks<S::Lane, K>,
    rows: &[Row<S::Lane>],
) {
    pass!(s, {
        let powers = const { &powers_of_z::<K>() }.as_flattened();
        for (i, (row, powers)) in rows.iter().zip(powers).enumerate() {
            for (j, target) in blocks[i & 31].iter_mut().enumerate() {
                let here = s.equal(s.constant(powers), s.splat(j as i16));
                s.store(target, s.select(here, s.load(row), s.load(target)));
            }
        }
    });
}

/// Undoes [`permute`].
pub(super) fn restore<S: OneRow, const K: usize>(
    s: S,
    rows: &mut [Row<S::Lane>],
    blocks: &Blocks<S::Lane, K>,
) {
    pass!(s, {
        let powers = const { &powers_of_z::<K>() }.as_flattened();
        for (i, (row, powers)) in rows.iter_mut().zip(powers).enumerate() {
            let block = &blocks[i & 31];
            let mut blend = s.load(&block[0]);
            for (j, source) in block.iter().enumerate().skip(1) {
                let here = s.equal(s.constant(powers), s.splat(j as i16));
                blend = s.select(here, s.load(source), blend);
            }
            s.store(row, blend);
        }
    });
}

/// `i mod K` for each `i` below `512K`, in order.
const fn powers_of_z<const K: usize>() -> Blocks<i16, K> {
    let mut table = [[[0; 16]; K]; 32];
    let powers = table.as_flattened_mut().as_flattened_mut();
    let mut i = 0;
    while i < powers.len() {
        powers[i] = (i % K) as i16;
        i += 1;
    }
    table
}
