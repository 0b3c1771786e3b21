//! Signed lanes of 16 bits, and arithmetic modulo an odd prime on them.

use super::token::{Row, Token};
use crate::ring::modulus::{Modulus, Twiddle};

/// A vector of one or more rows of sixteen 16-bit lanes. These operations treat all rows alike.
///
/// An operation may not overflow unless its name says that it wraps.
pub(crate) trait Lanes: Token {
    /// One lane in memory.
    type Lane: Copy + From<i16> + PartialEq;
    /// Rows in a register.
    type Vector: Copy;
    /// A pair of lanes for each lane of a vector, arranged as the CPU's widening multiplication wants them.
    type Pairs: Copy;
    /// The two factors of a pair.
    type Weights: Copy;
    /// A 32-bit sum for each lane of a vector, in the order in which it leaves them.
    type Sums: Copy;

    /// Loads a row of a table into every row.
    fn constant(self, row: &Row) -> Self::Vector;
    fn splat(self, value: i16) -> Self::Vector;
    /// Repeats a pair of constants.
    fn splat_pair(self, pair: &[i16; 2]) -> Self::Vector;

    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn abs(self, a: Self::Vector) -> Self::Vector;
    /// `a·b mod 2¹⁶`.
    fn mul_wrapping(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `⌊a·b / 2¹⁶⌋`, unless both are −2¹⁵: NEON doubles the product, and that one saturates.
    fn mul_high(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `⌊a·b / 2¹⁵ + ½⌋`.
    fn mul_round(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// −1 where `a = b` and 0 elsewhere: a *mask*.
    fn equal(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The mask of `a > b`.
    fn greater(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Zero where `mask` is set and `a` elsewhere.
    fn clear(self, mask: Self::Vector, a: Self::Vector) -> Self::Vector;
    /// `set` where `mask` is set and `unset` elsewhere.
    fn select(self, mask: Self::Vector, set: Self::Vector, unset: Self::Vector) -> Self::Vector;

    /// Exchanges lanes `2i` and `2i + 1`.
    fn swap_pairs(self, a: Self::Vector) -> Self::Vector;

    /// Pairs each lane of `a` with the same lane of `b`.
    fn pair_up(self, a: Self::Vector, b: Self::Vector) -> Self::Pairs;
    fn load_weights(self, weights: &[Self::Lane; 2]) -> Self::Weights;
    /// Loads weights from a table.
    fn constant_weights(self, weights: &[i16; 2]) -> Self::Weights;
    /// `u·aᵢ + v·bᵢ` for each pair `(aᵢ, bᵢ)` and the weights `(u, v)`.
    fn weigh(self, pairs: Self::Pairs, weights: Self::Weights) -> Self::Sums;
    fn add_sums(self, a: Self::Sums, b: Self::Sums) -> Self::Sums;
    /// The low and the high half of each sum.
    fn split_sums(self, sums: Self::Sums) -> [Self::Vector; 2];

    /// Adds the result of [`Lanes::weigh`] to `sums`.
    #[inline(always)]
    fn weigh_onto(
        self,
        sums: Self::Sums,
        pairs: Self::Pairs,
        weights: Self::Weights,
    ) -> Self::Sums {
        self.add_sums(sums, self.weigh(pairs, weights))
    }

    #[inline(always)]
    fn zero_sums(self) -> Self::Sums {
        let zero = self.splat(0);
        self.weigh(self.pair_up(zero, zero), self.constant_weights(&[0; 2]))
    }

    /// Montgomery multiplication: `a·b / 2¹⁶ mod q`, at most `|a·b| / 2¹⁶ + q/2` in size. The
    /// operands are those of [`Lanes::mul_high`].
    #[inline(always)]
    fn mul_mod(self, a: Self::Vector, b: Factor<Self>, m: Modulo<Self>) -> Self::Vector {
        b.times(self, a, m)
    }

    /// `(a·x − b·y) / 2¹⁶ mod q`, as the difference of two [`Lanes::mul_mod`].
    #[inline(always)]
    fn cross(
        self,
        [a, b]: [Self::Vector; 2],
        [x, y]: [Factor<Self>; 2],
        m: Modulo<Self>,
    ) -> Self::Vector {
        self.sub(self.mul_mod(a, x, m), self.mul_mod(b, y, m))
    }

    /// Montgomery reduction of sums: `a / 2¹⁶ mod q`, at most `|a| / 2¹⁶ + q/2`.
    #[inline(always)]
    fn reduce_sums(self, sums: Self::Sums, m: Modulo<Self>) -> Self::Vector {
        let [low, high] = self.split_sums(sums);
        let quotient = self.mul_wrapping(low, m.inverse);
        self.sub(high, self.mul_high(quotient, m.q))
    }

    /// Barrett reduction. For the six `q` it gives the centred residue of every `a`.
    #[inline(always)]
    fn reduce(self, a: Self::Vector, m: Modulo<Self>) -> Self::Vector {
        let quotient = self.mul_round(self.mul_high(a, m.fine), self.splat(1 << 4));
        self.sub_multiple(a, quotient, m.q)
    }

    /// A cheaper Barrett reduction, to at most `q/2 + |a|·|1 − q·round(2¹⁵/q) / 2¹⁵|`.
    #[inline(always)]
    fn reduce_roughly(self, a: Self::Vector, m: Modulo<Self>) -> Self::Vector {
        self.sub_multiple(a, self.mul_round(a, m.coarse), m.q)
    }

    /// The centred residue modulo 3, for `|a| < 2¹⁴`.
    #[inline(always)]
    fn reduce_mod_3(self, a: Self::Vector) -> Self::Vector {
        self.sub_multiple(a, self.mul_round(a, self.splat(10923)), self.splat(3))
    }

    /// The mask of `a ≡ 0 mod q`, for `|a| < 2q`.
    #[inline(always)]
    fn is_multiple(self, a: Self::Vector, m: Modulo<Self>) -> Self::Vector {
        self.add(self.equal(a, self.splat(0)), self.equal(self.abs(a), m.q))
    }

    /// States that no lane is larger in size than `limit(q)`. The interval back end proves it, and
    /// the others do nothing.
    #[inline(always)]
    fn bound(self, _vectors: &[Self::Vector], _m: Modulo<Self>, _limit: impl Fn(f64) -> f64) {}

    /// `a − b·c mod 2¹⁶`, the last step of a Barrett reduction.
    fn sub_multiple(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector;
}

/// A [`Modulus`] in registers.
#[derive(Clone, Copy)]
pub(crate) struct Modulo<S: Lanes> {
    pub(crate) q: S::Vector,
    pub(super) inverse: S::Vector,
    pub(super) fine: S::Vector,
    pub(super) coarse: S::Vector,
}

impl<S: Lanes> Modulo<S> {
    #[inline(always)]
    pub(crate) fn new(s: S, modulus: &Modulus) -> Self {
        Self {
            q: s.splat(modulus.q),
            inverse: s.splat(modulus.inverse),
            fine: s.splat(modulus.fine),
            coarse: s.splat(modulus.coarse),
        }
    }
}

/// A vector prepared as the second operand of [`Lanes::mul_mod`].
#[derive(Clone, Copy)]
pub(crate) struct Factor<S: Lanes> {
    pub(super) value: S::Vector,
    /// `value / q mod 2¹⁶`.
    pub(super) over_q: S::Vector,
}

impl<S: Lanes> Factor<S> {
    #[inline(always)]
    pub(crate) fn new(s: S, value: S::Vector, m: Modulo<S>) -> Self {
        let over_q = s.mul_wrapping(value, m.inverse);
        Self { value, over_q }
    }

    #[inline(always)]
    pub(crate) fn splat(s: S, twiddle: &Twiddle) -> Self {
        Self {
            value: s.splat_pair(&twiddle.value),
            over_q: s.splat_pair(&twiddle.over_q),
        }
    }

    /// The steps of [`Lanes::mul_mod`].
    #[inline(always)]
    pub(super) fn times(self, s: S, a: S::Vector, m: Modulo<S>) -> S::Vector {
        let quotient = s.mul_wrapping(a, self.over_q);
        s.sub(s.mul_high(a, self.value), s.mul_high(quotient, m.q))
    }
}
