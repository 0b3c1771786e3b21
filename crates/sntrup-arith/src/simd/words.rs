//! Vectors of 32-bit and 64-bit words, for kernels that compare or shuffle bits.
//!
//! Nothing here can overflow: sums wrap, as SHA-512 wants.

use super::token::Token;

/// A vector of `N` unsigned 32-bit words.
pub(crate) trait Words<const N: usize>: Token {
    type Words: Copy;
    /// A long formula that treats each word by itself runs in a loop over so many
    /// [parts](Self::part). Where vectors live in memory those are single words, so that the loop
    /// stays rolled in a build for size, and vectorises in one for speed.
    const PARTS: usize = 1;

    fn load32(self, words: &[u32; N]) -> Self::Words;
    fn store32(self, words: &mut [u32; N], a: Self::Words);
    fn add32(self, a: Self::Words, b: Self::Words) -> Self::Words;
    /// Leaves the smaller of each two words in `a`, and the larger in `b`.
    fn order32(self, a: &mut Self::Words, b: &mut Self::Words);
    fn and32(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn or32(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn xor32(self, a: Self::Words, b: Self::Words) -> Self::Words;
    /// Shifts each word by its own count, below 32.
    fn shift_left32(self, a: Self::Words, counts: Self::Words) -> Self::Words;
    /// Shifts each word by its own count, below 32.
    fn shift_right32(self, a: Self::Words, counts: Self::Words) -> Self::Words;
    /// Fills each word with its top bit, which makes it a *mask*.
    fn spread_sign32(self, a: Self::Words) -> Self::Words;
    /// `set` where `mask` is set and `unset` elsewhere.
    fn select32(self, mask: Self::Words, set: Self::Words, unset: Self::Words) -> Self::Words;
    /// Word `i` is `a[order[i]]`. The order is public.
    fn permute32(self, a: Self::Words, order: &[u32; N]) -> Self::Words;

    /// A vector that has at least part `i` of `a`.
    #[inline(always)]
    fn part(self, a: &Self::Words, _i: usize) -> Self::Words {
        *a
    }

    /// Stores what has been made of such vectors.
    #[inline(always)]
    fn set_part(self, a: &mut Self::Words, _i: usize, part: Self::Words) {
        *a = part;
    }

    #[inline(always)]
    fn splat32(self, word: u32) -> Self::Words {
        self.load32(&[word; N])
    }

    /// `set` in the words whose index has `BIT`, and `unset` in the others.
    #[inline(always)]
    fn blend32<const BIT: u32>(self, set: Self::Words, unset: Self::Words) -> Self::Words {
        let mask = const {
            let mut mask = [0; N];
            each!(i in 0, N => if i as u32 & BIT != 0 { mask[i] = u32::MAX });
            mask
        };
        self.select32(self.load32(&mask), set, unset)
    }

    /// Rotates by a constant count from 1 to 31.
    #[inline(always)]
    fn rotate_left32(self, a: Self::Words, count: u32) -> Self::Words {
        let high = self.shift_left32(a, self.splat32(count));
        self.or32(high, self.shift_right32(a, self.splat32(32 - count)))
    }
}

/// A vector of `N` unsigned 64-bit words.
pub(crate) trait Longs<const N: usize>: Token {
    type Longs: Copy;

    fn load64(self, words: &[u64; N]) -> Self::Longs;
    fn store64(self, words: &mut [u64; N], a: Self::Longs);
    fn add64(self, a: Self::Longs, b: Self::Longs) -> Self::Longs;
    fn sub64(self, a: Self::Longs, b: Self::Longs) -> Self::Longs;
    fn and64(self, a: Self::Longs, b: Self::Longs) -> Self::Longs;
    fn xor64(self, a: Self::Longs, b: Self::Longs) -> Self::Longs;
    /// Shifts by a public count below 64.
    fn shift_right64(self, a: Self::Longs, count: u32) -> Self::Longs;
    /// Rotates by a public count from 1 to 63.
    fn rotate_right64(self, a: Self::Longs, count: u32) -> Self::Longs;

    /// The bits of `b` where `a` has ones, and of `c` elsewhere.
    #[inline(always)]
    fn choose(self, a: Self::Longs, b: Self::Longs, c: Self::Longs) -> Self::Longs {
        self.xor64(c, self.and64(a, self.xor64(b, c)))
    }

    /// The bits that at least two have. In SHA-512, one round's `a ^ b` is the next one's `b ^ c`.
    #[inline(always)]
    fn majority(self, a: Self::Longs, b: Self::Longs, c: Self::Longs) -> Self::Longs {
        self.xor64(b, self.and64(self.xor64(a, b), self.xor64(b, c)))
    }

    /// Returns `a`. A back end may stop the compiler from regrouping its terms with later ones.
    #[inline(always)]
    fn finish64(self, a: Self::Longs) -> Self::Longs {
        a
    }
}
