//! The steps that evaluation and interpolation share.

use super::plan::{Plan, Weights};
use crate::simd::{Factor, Lanes, Modulo};

/// A plan's constants, in registers.
#[derive(Clone, Copy)]
pub(crate) struct Field<S: Lanes> {
    pub(crate) s: S,
    pub(crate) m: Modulo<S>,
    cube_root: Factor<S>,
    tight: bool,
}

impl<S: Lanes> Field<S> {
    #[inline(always)]
    pub(crate) fn new(s: S, plan: &Plan) -> Self {
        Self {
            s,
            m: Modulo::new(s, &plan.modulus),
            cube_root: Factor::splat(s, &plan.cube_root),
            tight: plan.tight,
        }
    }

    /// Reduces any vectors enough for a pointwise product.
    #[inline(always)]
    pub(crate) fn settle<const N: usize>(self, mut a: [S::Vector; N]) -> [S::Vector; N] {
        if self.tight {
            return self.make_room(a);
        }
        for a in &mut a {
            *a = self.s.reduce_roughly(*a, self.m);
        }
        a
    }

    /// Centres the vectors where the plan is tight, and otherwise leaves them.
    #[inline(always)]
    pub(super) fn make_room<const N: usize>(self, mut a: [S::Vector; N]) -> [S::Vector; N] {
        if self.tight {
            for a in &mut a {
                *a = self.s.reduce(*a, self.m);
            }
        }
        a
    }

    /// `Σ termᵢ·weightᵢ` for interleaved pairs of terms. Grows by `Σ |termᵢ|·q / 2¹⁷` from `q/2`.
    #[inline(always)]
    pub(super) fn dense_sum<const PAIRS: usize>(
        self,
        terms: &[[S::Vector; 2]; PAIRS],
        weights: &Weights,
    ) -> S::Vector {
        let s = self.s;
        let mut sums = s.dot_both(terms[0], s.splat_pair(&weights[0]));
        for i in 1..PAIRS {
            sums = s.add_both(sums, s.dot_both(terms[i], s.splat_pair(&weights[i])));
        }
        s.reduce_wide(sums, self.m)
    }

    /// `yⱼ = Σ aᵣ·ωʲʳ`. Grows sixfold, or to `3q/2` where the plan is tight.
    #[inline(always)]
    pub(super) fn fourier(self, a: [S::Vector; 6]) -> [S::Vector; 6] {
        let s = self.s;
        // Good's trick: ω³ = −1, so even j take sums and odd j take differences.
        let [e0, e1, e2, o0, o1, o2] = self.make_room([
            s.add(a[0], a[3]),
            s.add(a[1], a[4]),
            s.add(a[2], a[5]),
            s.sub(a[0], a[3]),
            s.sub(a[4], a[1]),
            s.sub(a[2], a[5]),
        ]);
        let [y0, y2, y4] = self.fourier_3(e0, e1, e2);
        let [y3, y5, y1] = self.fourier_3(o0, o1, o2);
        [y0, y1, y2, y3, y4, y5]
    }

    /// The transform of size 3. One multiplication serves, because `1 + ω² + ω⁴ = 0`.
    #[inline(always)]
    fn fourier_3(self, a: S::Vector, b: S::Vector, c: S::Vector) -> [S::Vector; 3] {
        let s = self.s;
        let turned = s.mul_mod(s.sub(b, c), self.cube_root, self.m);
        [
            s.add(a, s.add(b, c)),
            s.add(s.sub(a, c), turned),
            s.sub(s.sub(a, b), turned),
        ]
    }
}
