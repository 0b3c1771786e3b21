//! Operands for the instructions that look bytes up in a register.

use super::bytes::ByteRow;

/// The residue modulo 3 of each nibble, once for each half.
pub(super) const NIBBLES_MOD_3: ByteRow = {
    let mut table = [0; 32];
    each!(i in 0, 32 => table[i] = i as u8 % 16 % 3);
    table
};
