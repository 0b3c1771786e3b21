//! Moving 16-bit lanes between vectors.

use super::rows::OneRow;

/// Permutations of the lanes of several vectors.
pub(crate) trait Shuffle: OneRow {
    /// Exchanges lane `j` of vector `i` with lane `i` of vector `j`, for all `i` and `j`.
    fn transpose(self, matrix: [Self::Vector; 16]) -> [Self::Vector; 16];
    /// The sixteen lanes from `start` on of `low` followed by `high`, for a public `start < 16`.
    fn slide(self, low: Self::Vector, high: Self::Vector, start: usize) -> Self::Vector;
}

#[cfg(test)]
mod tests {
    use core::array::from_fn;

    use super::*;
    use crate::Backend;
    use crate::simd::backend::dispatch_narrow;
    use crate::simd::{Interval, Row};

    impl Shuffle for Interval {
        fn transpose(self, matrix: [Self::Vector; 16]) -> [Self::Vector; 16] {
            from_fn(|i| from_fn(|j| matrix[j][i]))
        }

        fn slide(self, low: Self::Vector, high: Self::Vector, start: usize) -> Self::Vector {
            assert!(start < 16);
            self.load_at([low, high].as_flattened(), start)
        }
    }

    /// Numbers the lanes of a matrix, and sees where each operation takes them.
    fn moves_lanes_as_stated<S: Shuffle<Lane: PartialEq>>(s: S) -> bool {
        let numbers = |first: usize, step: usize| -> Row {
            // The factor makes both bytes of a lane matter.
            from_fn(|i| ((first + step * i) * 257) as i16 ^ 0x5500)
        };
        let is = |vector, expected: Row| {
            let mut row = [0.into(); 16];
            s.store(&mut row, vector);
            row == expected.map(S::Lane::from)
        };
        let matrix = from_fn(|i| s.constant(&numbers(16 * i, 1)));
        let transposed = s.transpose(matrix);
        (0..16).all(|i| {
            is(transposed[i], numbers(i, 16)) && is(s.slide(matrix[0], matrix[1], i), numbers(i, 1))
        })
    }

    #[test]
    fn every_back_end_moves_lanes_as_stated() {
        assert!(moves_lanes_as_stated(Interval));
        for backend in Backend::available() {
            assert!(
                dispatch_narrow!(backend, |s| moves_lanes_as_stated(s)),
                "{backend}"
            );
        }
    }
}
