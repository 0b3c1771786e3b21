use core::arch::aarch64::*;

use super::{Neon, cast};
use crate::simd::tables::NIBBLES_MOD_3;
use crate::simd::{ByteRow, Bytes};

type Vector = [uint8x16_t; 2];
type Quarters = [uint64x2_t; 2];

impl Bytes for Neon {
    type Byte = u8;
    type Trit = i16;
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
    fn narrow_trits(self, row: &mut ByteRow, trits: &[i16; 32]) {
        let rows = trits.as_chunks::<16>().0;
        let rows: [Vector; 2] = [cast(&rows[0]), cast(&rows[1])];
        let bytes = halves!(|H| vuzp1q_u8(rows[H][0], rows[H][1]));
        *row = cast(&halves!(|H| vminq_u8(bytes[H], vdupq_n_u8(2))));
    }

    #[inline(always)]
    fn store_trits(self, trits: &mut [i16; 32], a: Vector) {
        let high = halves!(|H| vceqq_u8(a[H], vdupq_n_u8(2)));
        let low = halves!(|H| vorrq_u8(a[H], high[H]));
        let rows = halves!(|H| cast(&[vzip1q_u8(low[H], high[H]), vzip2q_u8(low[H], high[H])]));
        trits.as_chunks_mut::<16>().0.copy_from_slice(&rows);
    }

    #[inline(always)]
    fn nibble_mod_3(self, a: Vector) -> Vector {
        // The table is in a register, so the secret index is not an address.
        let [table, _] = self.load8(&NIBBLES_MOD_3);
        halves!(|H| vqtbl1q_u8(table, a[H]))
    }

    #[inline(always)]
    fn byte_mod_3(self, a: Vector) -> Vector {
        // Add the nibbles, since 16 is 1 modulo 3.
        let low = self.nibble_mod_3(halves!(|H| vandq_u8(a[H], vdupq_n_u8(15))));
        self.nibble_mod_3(halves!(|H| vsraq_n_u8::<4>(low[H], a[H])))
    }

    #[inline(always)]
    fn mul_words(self, a: Vector, b: Vector) -> Vector {
        let (a, b): (Quarters, Quarters) = (cast(&a), cast(&b));
        cast(&halves!(|H| vmull_u32(vmovn_u64(a[H]), vmovn_u64(b[H]))))
    }

    #[inline(always)]
    fn word_up(self, a: Vector) -> Vector {
        let a: Quarters = cast(&a);
        cast(&halves!(|H| vshlq_n_u64::<32>(a[H])))
    }

    #[inline(always)]
    fn word_down(self, a: Vector) -> Vector {
        let a: Quarters = cast(&a);
        cast(&halves!(|H| vshrq_n_u64::<32>(a[H])))
    }

    #[inline(always)]
    fn bytes_down<const COUNT: i32>(self, a: Vector) -> Vector {
        halves!(|H| vextq_u8::<COUNT>(a[H], vdupq_n_u8(0)))
    }

    #[inline(always)]
    fn repeat_pair(self, a: Vector) -> Vector {
        let a: [int16x8_t; 2] = cast(&a);
        cast(&halves!(|H| vdupq_laneq_s16::<0>(a[H])))
    }

    #[inline(always)]
    fn zip_quarters(self, a: Vector, b: Vector) -> [Vector; 2] {
        let (a, b): (Quarters, Quarters) = (cast(&a), cast(&b));
        [
            cast(&halves!(|H| vzip1q_u64(a[H], b[H]))),
            cast(&halves!(|H| vzip2q_u64(a[H], b[H]))),
        ]
    }

    #[inline(always)]
    fn zip_halves(self, a: Vector, b: Vector) -> [Vector; 2] {
        [[a[0], b[0]], [a[1], b[1]]]
    }
}
