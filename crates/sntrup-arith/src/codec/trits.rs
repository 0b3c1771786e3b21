//! Small coefficients, to and from bytes.
//!
//! The loops are plain Rust on fixed-size groups, which the compiler vectorises inside a pass.

use crate::simd::{Row, Token, pass};

/// Writes each small coefficient, plus one, to two bits. Unused bits are zero.
pub(crate) fn pack<S: Token>(s: S, p: usize, poly: &[Row], out: &mut [u8]) {
    pass!(s, {
        for (byte, group) in out.iter_mut().zip(poly.as_flattened().as_chunks::<4>().0) {
            let mut bits = 0;
            for (i, coefficient) in group.iter().enumerate() {
                bits |= coefficient.wrapping_add(1) << (2 * i);
            }
            *byte = bits as u8;
        }
        clear_unused_bits(p, out);
    });
}

/// Clears what follows the `p`th pair of bits.
#[inline(always)]
pub(crate) fn clear_unused_bits(p: usize, packed: &mut [u8]) {
    packed[p >> 2] &= (1 << (2 * (p & 3))) - 1;
}

/// Undoes [`pack`]. A pair of bits equal to 3 gives the coefficient 2.
pub(crate) fn unpack<S: Token>(s: S, p: usize, packed: &[u8], out: &mut [Row]) {
    pass!(s, {
        let (words, rest) = packed.as_chunks();
        for (row, word) in out.iter_mut().zip(words) {
            *row = unpack_row(*word);
        }
        if let Some(last) = out.get_mut(words.len()) {
            let mut word = [0; 4];
            word[..rest.len()].copy_from_slice(rest);
            *last = unpack_row(word);
        }
        out.as_flattened_mut()[p..].fill(0);
    });
}

#[inline(always)]
fn unpack_row([a, b, c, d]: [u8; 4]) -> Row {
    let halves = [u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d])];
    let mut row = [0; 16];
    for (i, lane) in row.iter_mut().enumerate() {
        let digit = (halves[i >> 3] << (14 - 2 * (i & 7))) >> 14;
        *lane = digit.cast_signed().wrapping_sub(1);
    }
    row
}

/// Maps each little-endian word `u` to `⌊3·(u mod 2³⁰) / 2³⁰⌋ − 1`.
pub(crate) fn from_words<S: Token>(s: S, words: &[u8], out: &mut [Row]) {
    pass!(s, {
        for (lane, word) in out.as_flattened_mut().iter_mut().zip(words.as_chunks().0) {
            let fraction = u32::from_le_bytes(*word) & ((1 << 30) - 1);
            *lane = ((fraction.wrapping_mul(3) >> 30) as i16).wrapping_sub(1);
        }
    });
}

/// The number of odd coefficients: the weight of a small polynomial.
pub(crate) fn weight<S: Token>(s: S, poly: &[Row]) -> i16 {
    pass!(s, {
        let mut weight = 0i16;
        for coefficient in poly.as_flattened() {
            weight = weight.wrapping_add(coefficient & 1);
        }
        weight
    })
}

/// Multiplies small coefficients by 3.
pub(crate) fn triple<S: Token>(s: S, small: &[Row], out: &mut [Row]) {
    pass!(s, {
        for (out, coefficient) in out.as_flattened_mut().iter_mut().zip(small.as_flattened()) {
            *out = coefficient.wrapping_mul(3);
        }
    });
}
