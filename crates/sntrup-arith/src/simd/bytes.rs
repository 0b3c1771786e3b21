//! Thirty-two unsigned bytes, for polynomials over Z/3 with one coefficient in each.

use super::Token;

/// Thirty-two bytes in memory.
pub(crate) type ByteRow<B = u8> = [B; 32];

/// A vector of two *halves*, each of sixteen bytes or of four little-endian 32-bit words.
///
/// Only [`Bytes::zip_halves`] moves data between the halves. No byte may leave `0..=255`.
pub(crate) trait Bytes: Token {
    /// One byte in memory.
    type Byte: Copy + From<u8>;
    /// Thirty-two bytes in a register.
    type Bytes: Copy;

    fn load8(self, row: &ByteRow<Self::Byte>) -> Self::Bytes;
    fn store8(self, row: &mut ByteRow<Self::Byte>, a: Self::Bytes);
    fn splat8(self, value: u8) -> Self::Bytes;

    fn add8(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    fn sub8(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    /// `a mod 16` and `⌊a/16⌋`.
    fn nibbles(self, a: Self::Bytes) -> [Self::Bytes; 2];
    /// `a mod 3`, for `a < 16`.
    fn nibble_mod_3(self, a: Self::Bytes) -> Self::Bytes;
    /// In each half, the 64-bit products of words 0 and of words 2. No byte may carry into the
    /// next, so these are also products of polynomials.
    fn mul_words(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;

    /// In each half, the sixteen bytes from `START` on of `low` followed by `high`.
    fn window<const START: i32>(self, low: Self::Bytes, high: Self::Bytes) -> Self::Bytes;
    /// Fills each half with copies of its own `width` bytes from `start` on. The width is 2 or 4
    /// and divides `start`.
    fn repeat(self, a: Self::Bytes, start: usize, width: usize) -> Self::Bytes;
    /// The low halves of `a` and `b`, and their high halves. This is its own inverse.
    fn zip_halves(self, a: Self::Bytes, b: Self::Bytes) -> [Self::Bytes; 2];
}
