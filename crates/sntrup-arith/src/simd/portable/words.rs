//! The lanes of a word operation are spelt out, so that a run of them stays in registers. The kernels
//! keep their own loops rolled around that.

use core::hint::black_box;

use super::Portable;
use crate::simd::{Longs, Words};

/// The eight words whose word `$i` is `$value`.
macro_rules! wordwise {
    (|$i:ident| $value:expr) => {{
        let mut words = [0; 8];
        unroll!($i in 0, 8 => words[$i] = $value);
        words
    }};
}

/// Defines methods that apply one expression to each word of two vectors.
macro_rules! on_words {
    ($($name:ident = |$a:ident, $b:ident| $value:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, a: [u32; 8], b: [u32; 8]) -> [u32; 8] {
            wordwise!(|I| {
                let ($a, $b) = (a[I], b[I]);
                $value
            })
        }
    )*};
}

/// Fills a word with its `top` bit. With that number hidden, the optimiser cannot see a mask, and so
/// cannot make a branch of it.
#[inline(always)]
fn spread(word: u32, top: u32) -> u32 {
    word.cast_signed().wrapping_shr(top).cast_unsigned()
}

impl Words<8> for Portable {
    type Words = [u32; 8];
    const PARTS: usize = 8;

    on_words! {
        add32 = |a, b| a.wrapping_add(b);
        and32 = |a, b| a & b;
        or32 = |a, b| a | b;
        xor32 = |a, b| a ^ b;
        shift_left32 = |a, count| a << count;
        shift_right32 = |a, count| a >> count;
    }

    /// The other words are never stored, so the compiler drops all work on them.
    #[inline(always)]
    fn part(self, a: &[u32; 8], i: usize) -> [u32; 8] {
        wordwise!(|_I| a[i])
    }

    #[inline(always)]
    fn set_part(self, a: &mut [u32; 8], i: usize, part: [u32; 8]) {
        a[i] = part[0];
    }

    #[inline(always)]
    fn load32(self, words: &[u32; 8]) -> [u32; 8] {
        *words
    }

    #[inline(always)]
    fn splat32(self, word: u32) -> [u32; 8] {
        wordwise!(|_I| word)
    }

    #[inline(always)]
    fn store32(self, words: &mut [u32; 8], a: [u32; 8]) {
        *words = a;
    }

    /// A copy for each comparison in the sorting networks would be a quarter of this crate's code.
    #[inline(never)]
    fn order32(self, a: &mut [u32; 8], b: &mut [u32; 8]) {
        let top = black_box(31);
        for (a, b) in a.iter_mut().zip(b) {
            // The borrow out of the top bit of b − a, found without a comparison.
            let (differ, rest) = (*a ^ *b, b.wrapping_sub(*a));
            let change = differ & spread(rest ^ (differ & (rest ^ *a)), top);
            (*a, *b) = (*a ^ change, *b ^ change);
        }
    }

    #[inline(always)]
    fn rotate_left32(self, a: [u32; 8], count: u32) -> [u32; 8] {
        wordwise!(|I| a[I].rotate_left(count))
    }

    #[inline(always)]
    fn spread_sign32(self, a: [u32; 8]) -> [u32; 8] {
        let top = black_box(31);
        wordwise!(|I| spread(a[I], top))
    }

    #[inline(always)]
    fn select32(self, mask: [u32; 8], set: [u32; 8], unset: [u32; 8]) -> [u32; 8] {
        wordwise!(|I| unset[I] ^ (mask[I] & (set[I] ^ unset[I])))
    }

    #[inline(always)]
    fn permute32(self, a: [u32; 8], order: &[u32; 8]) -> [u32; 8] {
        wordwise!(|I| a[order[I] as usize])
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
