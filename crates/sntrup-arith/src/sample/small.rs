//! Small polynomials from random words.

use crate::simd::backend::entry;
use crate::simd::{Row, Token, pass};

entry!(from_words_on = from_words(words: &[u8], out: &mut [Row]));

/// Maps each little-endian word `u` to `⌊3·(u mod 2³⁰) / 2³⁰⌋ − 1`.
fn from_words<S: Token>(s: S, words: &[u8], out: &mut [Row]) {
    pass!(s, {
        for (lane, word) in out.as_flattened_mut().iter_mut().zip(words.as_chunks().0) {
            let fraction = u32::from_le_bytes(*word) & ((1 << 30) - 1);
            *lane = ((fraction.wrapping_mul(3) >> 30) as i16).wrapping_sub(1);
        }
    });
}
