use core::arch::x86_64::*;

use super::exact::{accumulate_by, opaque};
use super::{Avx2, Avx512};
use crate::simd::native::bytes_of;
use crate::simd::{Lanes, OneRow, PerRow, Row, RowWise};

/// For each start, the indices that pair the neighbours in a window.
const NEIGHBOURS: [[Row; 2]; 16] = {
    let mut table = [[[0; 16]; 2]; 16];
    each!(start in 0, 16 => each!(i in 0, 32 => {
        table[start][i / 16][i % 16] = bytes_of(start + i / 2 + i % 2);
    }));
    table
};

/// The indices of the even lanes, and then of the odd lanes.
const UNZIP: [Row; 2] = {
    let mut indices = [[0; 16]; 2];
    each!(i in 0, 32 => indices[i % 2][i / 2] = bytes_of(i));
    indices
};

/// The indices that weave the low halves of two vectors, and their high halves.
const WEAVE: [[Row; 2]; 2] = {
    let mut table = [[[0; 16]; 2]; 2];
    each!(half in 0, 2 => each!(i in 0, 32 => {
        table[half][i / 16][i % 16] = bytes_of(32 * (i % 2) + 16 * half + i / 2);
    }));
    table
};

/// The indices of the even lanes of two vectors, and of their odd lanes.
const UNWEAVE: [[Row; 2]; 2] = {
    let mut table = [[[0; 16]; 2]; 2];
    each!(i in 0, 64 => table[i % 2][i / 32][i / 2 % 16] = bytes_of(i));
    table
};

impl Avx512 {
    /// [`permute`](Self::permute) for two vectors, into two.
    #[inline(always)]
    fn permute_both(self, [a, b]: [__m512i; 2], indices: &[[Row; 2]; 2]) -> [__m512i; 2] {
        intrinsics!([
            _mm512_permutex2var_epi8(a, opaque(self.get(&indices[0])), b),
            _mm512_permutex2var_epi8(a, opaque(self.get(&indices[1])), b),
        ])
    }

    /// Picks bytes from `a`. Given the indices, the compiler prefers to pick lanes.
    #[inline(always)]
    fn permute(self, a: __m512i, indices: &[Row; 2]) -> __m512i {
        intrinsics!(_mm512_permutexvar_epi8(opaque(self.get(indices)), a))
    }
}

impl RowWise for Avx512 {
    const ROWS: usize = 2;
    type Narrow = Avx2<true>;

    #[inline(always)]
    fn narrow(self) -> Avx2<true> {
        self.avx2()
    }

    #[inline(always)]
    fn read(self, rows: &[Row]) -> __m512i {
        self.get(&rows[..2].as_chunks::<2>().0[0])
    }

    #[inline(always)]
    fn read_constant(self, rows: &[Row]) -> __m512i {
        self.read(rows)
    }

    #[inline(always)]
    fn read_each(self, [first, last]: PerRow<&Row>) -> __m512i {
        let (low, high) = (self.narrow().load(first), self.narrow().load(last));
        intrinsics!(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high))
    }

    #[inline(always)]
    fn write(self, rows: &mut [Row], a: __m512i) {
        self.put(&mut rows[..2].as_chunks_mut::<2>().0[0], a);
    }

    #[inline(always)]
    fn read_woven(self, [first, last]: PerRow<&[Row; 2]>) -> [__m512i; 2] {
        self.permute_both([self.get(first), self.get(last)], &WEAVE)
    }

    #[inline(always)]
    fn write_woven(self, rows: &mut [Row], stride: usize, a: [__m512i; 2]) {
        let [first, last] = self.permute_both(a, &UNWEAVE);
        self.write(rows, first);
        self.write(&mut rows[stride..], last);
    }

    #[inline(always)]
    fn splat_woven(self, doubled: &[[i16; 2]]) -> __m512i {
        self.splat_pair(&doubled.as_flattened()[1..3].as_chunks().0[0])
    }

    /// Each row has a register of sums, so that its weights can come straight from memory. The first
    /// row thus takes the place of the even lanes, and the last row that of the odd lanes.
    #[inline(always)]
    fn weigh_rows<const PAIR: usize>(
        self,
        sums: Option<[__m512i; 2]>,
        pairs: [__m512i; 2],
        [first, last]: PerRow<&Row>,
    ) -> [__m512i; 2] {
        let Some(sums) = sums else {
            return intrinsics!([
                _mm512_madd_epi16(pairs[0], self.splat_pair(&first.as_chunks().0[PAIR])),
                _mm512_madd_epi16(pairs[1], self.splat_pair(&last.as_chunks().0[PAIR])),
            ]);
        };
        intrinsics!([
            accumulate_by::<PAIR>(sums[0], pairs[0], first),
            accumulate_by::<PAIR>(sums[1], pairs[1], last),
        ])
    }

    /// A window is one register, so a permutation replaces loads that would straddle cache lines.
    #[inline(always)]
    fn window_pairs(self, [first, last]: PerRow<&[Row; 2]>, start: usize) -> [__m512i; 2] {
        [
            self.permute(self.get(first), &NEIGHBOURS[start]),
            self.permute(self.get(last), &NEIGHBOURS[start]),
        ]
    }

    #[inline(always)]
    fn swap_woven_pairs(self, a: __m512i) -> __m512i {
        intrinsics!(_mm512_rol_epi64::<32>(a))
    }

    #[inline(always)]
    fn unweave(self, a: __m512i) -> __m512i {
        self.permute(a, &UNZIP)
    }
}
