use core::arch::wasm32::v128;

use bytemuck::cast;

use super::lanes::zip;
use super::{Simd128, Vector};
use crate::simd::{OneRow, Shuffle};

impl Shuffle for Simd128 {
    #[inline(always)]
    fn transpose(self, matrix: [Vector; 16]) -> [Vector; 16] {
        // A perfect shuffle rotates the eight bits of a lane's position by one, so four exchange
        // its row and its column.
        let mut halves: [v128; 32] = cast(matrix);
        for _ in 0..4 {
            let old = halves;
            unroll!(I in 0, 16 => [halves[2 * I], halves[2 * I + 1]] = zip(old[I], old[I + 16]));
        }
        cast(halves)
    }

    #[inline(always)]
    fn slide(self, low: Vector, high: Vector, start: usize) -> Vector {
        self.load_at(&cast::<_, [i16; 32]>([low, high]), start)
    }
}
