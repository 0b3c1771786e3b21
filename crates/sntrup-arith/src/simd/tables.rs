//! Operands for the instructions that look bytes up in a register.

use super::ByteRow;

/// The residue modulo 3 of each nibble, once for each half.
pub(super) const NIBBLES_MOD_3: ByteRow = {
    let mut table = [0; 32];
    each!(i in 0, 32 => table[i] = i as u8 % 16 % 3);
    table
};

/// The four indices that [`Bytes::repeat`](super::Bytes::repeat) looks up over and over.
#[inline(always)]
pub(super) fn repeat_order(start: usize, width: usize) -> u32 {
    let offsets = if width == 2 { 0x0100_0100 } else { 0x0302_0100 };
    offsets + 0x0101_0101 * start as u32
}
