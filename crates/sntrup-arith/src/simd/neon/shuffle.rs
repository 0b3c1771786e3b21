use core::arch::aarch64::*;

use super::{Neon, cast};
use crate::simd::{Bytes, Shuffle};

type Vector = [int16x8_t; 2];

/// Each byte's own index.
const PLACES: [u8; 32] = {
    let mut places = [0; 32];
    each!(i in 0, 32 => places[i] = i as u8);
    places
};

impl Shuffle for Neon {
    #[inline(always)]
    fn transpose(self, matrix: [Vector; 16]) -> [Vector; 16] {
        let mut transposed = matrix;
        for (row, column) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let mut block = [matrix[0][0]; 8];
            unroll!(I in 0, 8 => block[I] = matrix[8 * row + I][column]);
            let block = riffle(riffle(riffle(block)));
            unroll!(I in 0, 8 => transposed[8 * column + I][row] = block[I]);
        }
        transposed
    }

    #[inline(always)]
    fn slide(self, low: Vector, high: Vector, start: usize) -> Vector {
        let (low, high): ([uint8x16_t; 2], [uint8x16_t; 2]) = (cast(&low), cast(&high));
        let table = uint8x16x4_t(low[0], low[1], high[0], high[1]);
        let order = self.add8(self.load8(&PLACES), self.splat8(2 * start as u8));
        cast(&halves!(|H| vqtbl4q_u8(table, order[H])))
    }
}

/// A perfect shuffle of 64 lanes. It rotates the six bits of a lane's position by one, so three of
/// them transpose an 8×8 block.
#[inline(always)]
fn riffle(a: [int16x8_t; 8]) -> [int16x8_t; 8] {
    let mut shuffled = a;
    unroll!(I in 0, 4 => {
        int16x8x2_t(shuffled[2 * I], shuffled[2 * I + 1]) = intrinsics!(vzipq_s16(a[I], a[I + 4]));
    });
    shuffled
}
