//! Vectors of 32-bit and 64-bit words, for kernels that compare or shuffle bits.
//!
//! Nothing here can overflow: sums wrap, as SHA-512 wants.

use super::token::Token;

/// A vector of eight unsigned 32-bit words.
pub(crate) trait Words: Token {
    type Words: Copy;

    fn load32(self, words: &[u32; 8]) -> Self::Words;
    fn store32(self, words: &mut [u32; 8], a: Self::Words);
    fn add32(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn min32(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn max32(self, a: Self::Words, b: Self::Words) -> Self::Words;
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
    fn permute32(self, a: Self::Words, order: &[u32; 8]) -> Self::Words;

    #[inline(always)]
    fn splat32(self, word: u32) -> Self::Words {
        self.load32(&[word; 8])
    }
}

/// A vector of four unsigned 64-bit words.
pub(crate) trait Longs: Token {
    type Longs: Copy;

    fn load64(self, words: &[u64; 4]) -> Self::Longs;
    fn store64(self, words: &mut [u64; 4], a: Self::Longs);
    fn add64(self, a: Self::Longs, b: Self::Longs) -> Self::Longs;
    fn and64(self, a: Self::Longs, b: Self::Longs) -> Self::Longs;
    fn xor64(self, a: Self::Longs, b: Self::Longs) -> Self::Longs;
    /// Shifts by a public count below 64.
    fn shift_right64(self, a: Self::Longs, count: u32) -> Self::Longs;
    /// Rotates by a public count from 1 to 63.
    fn rotate_right64(self, a: Self::Longs, count: u32) -> Self::Longs;

    /// Returns `a`. A back end may stop the compiler from regrouping its terms with later ones.
    #[inline(always)]
    fn finish64(self, a: Self::Longs) -> Self::Longs {
        a
    }
}
