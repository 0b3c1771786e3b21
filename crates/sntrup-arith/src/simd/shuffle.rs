//! Moving 16-bit lanes between vectors.

use super::Lanes;

/// Permutations of the lanes of several vectors.
pub(crate) trait Shuffle: Lanes {
    /// Exchanges lane `j` of vector `i` with lane `i` of vector `j`, for all `i` and `j`.
    fn transpose(self, matrix: [Self::Vector; 16]) -> [Self::Vector; 16];
    /// The sixteen lanes from `start` on of `low` followed by `high`, for a public `start < 16`.
    fn slide(self, low: Self::Vector, high: Self::Vector, start: usize) -> Self::Vector;
}
