use super::{Portable, opaque};
use crate::simd::{Longs, Words};

/// `a ^ b` in the words where `a > b`, and zero elsewhere.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn disorder(a: [u32; 8], b: [u32; 8]) -> [u32; 8] {
    // The borrow out of the top bit of b − a, found without a comparison.
    let borrow = lanewise!(|i| (!b[i] & a[i]) | (!(a[i] ^ b[i]) & b[i].wrapping_sub(a[i])));
    Portable.and32(Portable.spread_sign32(borrow), Portable.xor32(a, b))
}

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

    #[inline(always)]
    fn min32(self, a: [u32; 8], b: [u32; 8]) -> [u32; 8] {
        self.xor32(a, disorder(a, b))
    }

    #[inline(always)]
    fn max32(self, a: [u32; 8], b: [u32; 8]) -> [u32; 8] {
        self.xor32(b, disorder(a, b))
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
