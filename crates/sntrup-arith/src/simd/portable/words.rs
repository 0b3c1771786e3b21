use super::{Portable, opaque};
use crate::simd::{Longs, Words};

impl Words<8> for Portable {
    type Words = [u32; 8];

    binary! { [u32; 8]:
        add32 = |a, b| a.wrapping_add(b);
        and32 = |a, b| a & b;
        or32 = |a, b| a | b;
        xor32 = |a, b| a ^ b;
        shift_left32 = |a, count| a << count;
        shift_right32 = |a, count| a >> count;
    }

    #[inline(always)]
    fn load32(self, words: &[u32; 8]) -> [u32; 8] {
        *words
    }

    #[inline(always)]
    fn store32(self, words: &mut [u32; 8], a: [u32; 8]) {
        *words = a;
    }

    /// A copy for each comparison in the sorting networks would be a quarter of this crate's code.
    #[inline(never)]
    fn order32(self, a: &mut [u32; 8], b: &mut [u32; 8]) {
        // The borrow out of the top bit of b − a, found without a comparison.
        let borrow = lanewise!(|i| (!b[i] & a[i]) | (!(a[i] ^ b[i]) & b[i].wrapping_sub(a[i])));
        let change = self.and32(self.spread_sign32(borrow), self.xor32(*a, *b));
        (*a, *b) = (self.xor32(*a, change), self.xor32(*b, change));
    }

    #[inline(always)]
    fn spread_sign32(self, a: [u32; 8]) -> [u32; 8] {
        opaque(lanewise!(|i| (a[i].cast_signed() >> 31).cast_unsigned()))
    }

    #[inline(always)]
    fn select32(self, mask: [u32; 8], set: [u32; 8], unset: [u32; 8]) -> [u32; 8] {
        lanewise!(|i| unset[i] ^ (mask[i] & (set[i] ^ unset[i])))
    }

    #[inline(always)]
    fn permute32(self, a: [u32; 8], order: &[u32; 8]) -> [u32; 8] {
        lanewise!(|i| a[order[i] as usize])
    }
}

impl Longs<4> for Portable {
    type Longs = [u64; 4];

    binary! { [u64; 4]:
        add64 = |a, b| a.wrapping_add(b);
        sub64 = |a, b| a.wrapping_sub(b);
        and64 = |a, b| a & b;
        xor64 = |a, b| a ^ b;
    }

    #[inline(always)]
    fn load64(self, words: &[u64; 4]) -> [u64; 4] {
        *words
    }

    #[inline(always)]
    fn store64(self, words: &mut [u64; 4], a: [u64; 4]) {
        *words = a;
    }

    #[inline(always)]
    fn shift_right64(self, a: [u64; 4], count: u32) -> [u64; 4] {
        lanewise!(|i| a[i] >> count)
    }

    #[inline(always)]
    fn rotate_right64(self, a: [u64; 4], count: u32) -> [u64; 4] {
        lanewise!(|i| a[i].rotate_right(count))
    }
}
