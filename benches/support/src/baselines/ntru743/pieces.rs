//! The smallest products, sixteen at a time, modulo 2¹⁶.
//!
//! The paper shifts one operand across the lanes, which leaves a third of them idle. Here a
//! transposition gives each product a lane of its own. It turns a row of each block into a *tile*
//! of sixteen rows: eight coefficients of the first operands, then eight of the second.

use super::toom::{Karatsuba, join, split};
use crate::baselines::simd::{Row, Simd, pass, transpose};

/// How many coefficients of the first operand stay in registers during a sweep of the second.
const STRIP: usize = 4;

/// The rows at the end of `work` that hold tiles, and no blocks.
pub const TILE_ROWS: usize = 9 * 16;

/// Replaces each block of `ROWS` rows with its product, by the schoolbook method.
pub fn by_schoolbook<S: Simd, const ROWS: usize>(s: S, work: &mut [Row]) {
    pass!(s, {
        let (mut work, tiles) = work.split_last_chunk_mut::<TILE_ROWS>().unwrap();
        let (tiles, product) = tiles.split_at_mut(64);
        while let Some(blocks) = work.split_off_mut(..16 * ROWS) {
            to_tiles::<S, ROWS>(s, blocks, tiles);
            schoolbook::<S, ROWS>(s, tiles, product);
            from_tiles::<S, ROWS>(s, product, blocks);
        }
    });
}

/// The same for blocks of four rows, with two more levels of Karatsuba.
pub fn by_karatsuba<S: Simd>(s: S, work: &mut [Row]) {
    pass!(s, {
        let (work, tiles) = work.split_last_chunk_mut::<TILE_ROWS>().unwrap();
        for blocks in work.as_chunks_mut::<64>().0 {
            to_tiles::<S, 4>(s, blocks, tiles);
            split(s, Karatsuba, tiles, 1, 32);
            split(s, Karatsuba, tiles, 3, 16);
            for tile in tiles.as_chunks_mut::<16>().0 {
                let operands = *tile;
                schoolbook::<S, 1>(s, &operands, tile);
            }
            join(s, Karatsuba, tiles, 3, 16);
            join(s, Karatsuba, tiles, 1, 32);
            from_tiles::<S, 4>(s, tiles, blocks);
        }
    });
}

#[inline(always)]
fn to_tiles<S: Simd, const ROWS: usize>(s: S, blocks: &[Row], tiles: &mut [Row]) {
    for row in 0..ROWS {
        transpose(s, &blocks[row..], ROWS, &mut tiles[16 * row..], 1);
    }
}

#[inline(always)]
fn from_tiles<S: Simd, const ROWS: usize>(s: S, product: &[Row], blocks: &mut [Row]) {
    for row in 0..ROWS {
        transpose(s, &product[16 * row..], 1, &mut blocks[row..], ROWS);
    }
}

/// Multiplies the operands in `TILES` tiles. The product fills as many, and its last row is zero.
#[inline(always)]
fn schoolbook<S: Simd, const TILES: usize>(s: S, tiles: &[Row], product: &mut [Row]) {
    let (tiles, product) = (&tiles[..16 * TILES], &mut product[..16 * TILES]);
    strip::<S, TILES, false>(s, tiles, 0, product);
    for i in 1..const { 8 * TILES / STRIP } {
        strip::<S, TILES, true>(s, tiles, STRIP * i, product);
    }
}

/// Multiplies the second operand by the strip of the first that begins at `start`, and adds that to
/// the strips before it if `ADD`.
#[inline(always)]
fn strip<S: Simd, const TILES: usize, const ADD: bool>(
    s: S,
    tiles: &[Row],
    start: usize,
    product: &mut [Row],
) {
    let mut a = [s.splat(0); STRIP];
    let first = 16 * (start >> 3) + (start & 7);
    for (a, row) in a.iter_mut().zip(&tiles[first..][..STRIP]) {
        *a = s.load(row);
    }
    let product = &mut product[start..][..8 * TILES + STRIP];
    // The coefficients of the product that later ones of `b` still add to.
    let mut open = [s.splat(0); STRIP];
    for tile in 0..TILES {
        for j in 0..8 {
            let (b, row) = (
                s.load(&tiles[16 * tile + 8 + j]),
                &mut product[8 * tile + j],
            );
            let sum = s.add(open[0], s.mul(a[0], b));
            s.store(row, if ADD { s.add(s.load(row), sum) } else { sum });
            for i in 1..STRIP {
                open[i - 1] = s.add(open[i], s.mul(a[i], b));
            }
        }
    }
    for (row, &sum) in product[8 * TILES..].iter_mut().zip(&open) {
        s.store(row, sum);
    }
}
