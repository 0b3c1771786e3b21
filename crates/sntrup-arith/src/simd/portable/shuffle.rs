use super::Portable;
use crate::simd::{OneRow, Row, Shuffle};

impl Shuffle for Portable {
    #[inline(always)]
    fn transpose(self, matrix: [Row; 16]) -> [Row; 16] {
        let mut transposed = matrix;
        for (i, row) in transposed.iter_mut().enumerate() {
            *row = lanewise!(|j| matrix[j][i]);
        }
        transposed
    }

    #[inline(always)]
    fn slide(self, low: Row, high: Row, start: usize) -> Row {
        self.load_at([low, high].as_flattened(), start)
    }
}
