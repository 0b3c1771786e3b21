//! Small coefficients, to and from bytes.
//!
//! Most loops are plain Rust, which the compiler vectorises inside a pass.

use crate::simd::backend::entry;
use crate::simd::{Row, Token, Words, pass, step};

entry!(pack_on = pack(p: usize, poly: &[Row], out: &mut [u8]));
entry!(narrow unpack_on = unpack(p: usize, packed: &[u8], out: &mut [Row]));
entry!(weight_on = weight(poly: &[Row]) -> i16);
entry!(triple_on = triple(small: &[Row], out: &mut [Row]));

/// Writes each small coefficient, plus one, to two bits. Unused bits are zero.
fn pack<S: Token>(s: S, p: usize, poly: &[Row], out: &mut [u8]) {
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
fn unpack<S: Words<8>>(s: S, p: usize, packed: &[u8], out: &mut [Row]) {
    pass!(s, {
        let (words, rest) = packed.as_chunks();
        for (row, word) in out.iter_mut().zip(words) {
            unpack_row(s, *word, row);
        }
        if let Some(last) = out.get_mut(words.len()) {
            let mut word = [0; 4];
            word[..rest.len()].copy_from_slice(rest);
            unpack_row(s, word, last);
        }
        out.as_flattened_mut()[p..].fill(0);
    });
}

#[inline(always)]
fn unpack_row<S: Words<8>>(s: S, bytes: [u8; 4], row: &mut Row) {
    step!(s, {
        let counts = s.load32(&[0, 4, 8, 12, 16, 20, 24, 28]);
        let nibbles = s.shift_right32(s.splat32(u32::from_le_bytes(bytes)), counts);
        let even = s.and32(nibbles, s.splat32(3));
        let odd = s.and32(s.shift_left32(nibbles, s.splat32(14)), s.splat32(3 << 16));
        // Subtracts 1 from each half. The top bits absorb the borrows.
        let lowered = s.add32(s.or32(even, odd), s.splat32(0x7fff_7fff));
        let mut words = [0; 8];
        s.store32(&mut words, s.xor32(lowered, s.splat32(0x8000_8000)));
        for (pair, word) in row.as_chunks_mut().0.iter_mut().zip(words) {
            *pair = [word as i16, (word >> 16) as i16];
        }
    });
}

/// The number of odd coefficients: the weight of a small polynomial.
fn weight<S: Token>(s: S, poly: &[Row]) -> i16 {
    pass!(s, {
        let mut weight = 0i16;
        for coefficient in poly.as_flattened() {
            weight = weight.wrapping_add(coefficient & 1);
        }
        weight
    })
}

/// Multiplies small coefficients by 3.
fn triple<S: Token>(s: S, small: &[Row], out: &mut [Row]) {
    pass!(s, {
        for (out, coefficient) in out.as_flattened_mut().iter_mut().zip(small.as_flattened()) {
            *out = coefficient.wrapping_mul(3);
        }
    });
}
