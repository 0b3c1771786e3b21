//! Thirty-two unsigned bytes, for polynomials over Z/3 with one coefficient in each.

use super::token::Token;

/// Thirty-two bytes in memory.
pub(crate) type ByteRow<B = u8> = [B; 32];

/// A vector of two *halves*, each of two *quarters*, each of two little-endian 32-bit words.
///
/// No byte may leave `0..=255`.
pub(crate) trait Bytes: Token {
    /// One byte in memory.
    type Byte: Copy + From<u8>;
    /// One coefficient in memory: −1, 0 or 1.
    type Trit: Copy + From<i16>;
    /// Thirty-two bytes in a register.
    type Bytes: Copy;

    fn load8(self, row: &ByteRow<Self::Byte>) -> Self::Bytes;
    fn store8(self, row: &mut ByteRow<Self::Byte>, a: Self::Bytes);
    fn splat8(self, value: u8) -> Self::Bytes;
    /// Copies −1, 0 and 1 as 2, 0 and 1. It writes to memory so that a plain loop can vectorise.
    fn narrow_trits(self, row: &mut ByteRow<Self::Byte>, trits: &[Self::Trit; 32]);
    /// Stores 2, 0 and 1 as −1, 0 and 1.
    fn store_trits(self, trits: &mut [Self::Trit; 32], a: Self::Bytes);

    fn add8(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    fn sub8(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    /// `a mod 3`, for `a < 16`.
    fn nibble_mod_3(self, a: Self::Bytes) -> Self::Bytes;
    /// `a mod 3`, for `a < 224`.
    fn byte_mod_3(self, a: Self::Bytes) -> Self::Bytes;
    /// In each quarter, the 64-bit product of the low words. No byte may carry into the next, so
    /// this is also a product of polynomials.
    fn mul_words(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;

    /// In each quarter, moves the low word up and leaves zeros.
    fn word_up(self, a: Self::Bytes) -> Self::Bytes;
    /// In each quarter, moves the high word down and leaves zeros.
    fn word_down(self, a: Self::Bytes) -> Self::Bytes;
    /// In each half, moves the bytes down by `COUNT` places, at most 8, and leaves zeros.
    fn bytes_down<const COUNT: i32>(self, a: Self::Bytes) -> Self::Bytes;
    /// Fills each half with copies of its own first two bytes.
    fn repeat_pair(self, a: Self::Bytes) -> Self::Bytes;
    /// In each half, the low quarters of `a` and `b`, and their high quarters.
    fn zip_quarters(self, a: Self::Bytes, b: Self::Bytes) -> [Self::Bytes; 2];
    /// The low halves of `a` and `b`, and their high halves.
    fn zip_halves(self, a: Self::Bytes, b: Self::Bytes) -> [Self::Bytes; 2];
}
