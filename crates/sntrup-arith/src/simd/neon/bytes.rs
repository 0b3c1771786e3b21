use core::arch::aarch64::*;

use super::{Neon, cast};
use crate::simd::tables::{NIBBLES_MOD_3, repeat_order};
use crate::simd::{ByteRow, Bytes};

type Vector = [uint8x16_t; 2];

impl Bytes for Neon {
    type Byte = u8;
    type Bytes = Vector;

    binary! { Vector:
        add8 = vaddq_u8;
        sub8 = vsubq_u8;
    }

    #[inline(always)]
    fn load8(self, row: &ByteRow) -> Vector {
        cast(row)
    }

    #[inline(always)]
    fn store8(self, row: &mut ByteRow, a: Vector) {
        *row = cast(&a);
    }

    #[inline(always)]
    fn splat8(self, value: u8) -> Vector {
        [intrinsics!(vdupq_n_u8(value)); 2]
    }

    #[inline(always)]
    fn nibbles(self, a: Vector) -> [Vector; 2] {
        [
            halves!(|H| vandq_u8(a[H], vdupq_n_u8(15))),
            halves!(|H| vshrq_n_u8::<4>(a[H])),
        ]
    }

    #[inline(always)]
    fn nibble_mod_3(self, a: Vector) -> Vector {
        // The table is in a register, so the secret index is not an address.
        let [table, _] = self.load8(&NIBBLES_MOD_3);
        halves!(|H| vqtbl1q_u8(table, a[H]))
    }

    #[inline(always)]
    fn mul_words(self, a: Vector, b: Vector) -> Vector {
        let (a, b): ([uint64x2_t; 2], [uint64x2_t; 2]) = (cast(&a), cast(&b));
        cast(&halves!(|H| vmull_u32(vmovn_u64(a[H]), vmovn_u64(b[H]))))
    }

    #[inline(always)]
    fn window<const START: i32>(self, low: Vector, high: Vector) -> Vector {
        halves!(|H| vextq_u8::<START>(low[H], high[H]))
    }

    #[inline(always)]
    fn repeat(self, a: Vector, start: usize, width: usize) -> Vector {
        let order = intrinsics!(vreinterpretq_u8_u32(vdupq_n_u32(repeat_order(
            start, width
        ))));
        halves!(|H| vqtbl1q_u8(a[H], order))
    }

    #[inline(always)]
    fn zip_halves(self, a: Vector, b: Vector) -> [Vector; 2] {
        [[a[0], b[0]], [a[1], b[1]]]
    }
}
