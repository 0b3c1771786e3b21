//! Sixteen signed lanes of 16 bits, and arithmetic modulo an odd prime on them.

use super::{Row, Token};
use crate::modulus::{Modulus, Twiddle};

/// A vector of sixteen 16-bit lanes.
///
/// An operation may not overflow unless its name says that it wraps.
pub(crate) trait Lanes: Token {
    /// One lane in memory.
    type Lane: Copy + From<i16>;
    /// Sixteen lanes in a register.
    type Vector: Copy;
    /// Eight 32-bit sums in a register, one for each pair of lanes.
    type Wide: Copy;

    fn load(self, row: &Row<Self::Lane>) -> Self::Vector;
    fn store(self, row: &mut Row<Self::Lane>, a: Self::Vector);
    /// Loads a row of a table.
    fn constant(self, row: &Row) -> Self::Vector;
    fn splat(self, value: i16) -> Self::Vector;
    /// Repeats a pair of constants eight times.
    fn splat_pair(self, pair: &[i16; 2]) -> Self::Vector;
    /// Repeats a stored pair eight times.
    fn load_pair(self, pair: &[Self::Lane; 2]) -> Self::Vector;

    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn abs(self, a: Self::Vector) -> Self::Vector;
    /// `a·b mod 2¹⁶`.
    fn mul_wrapping(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `⌊a·b / 2¹⁶⌋`.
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

    /// Copies lane 0 to every lane.
    fn broadcast_first(self, a: Self::Vector) -> Self::Vector;
    /// Moves lane `i` to `i + 1`, and zeroes lane 0.
    fn shift_up(self, a: Self::Vector) -> Self::Vector;
    /// Moves lane `i + 1` to `i`, and zeroes lane 15.
    fn shift_down(self, a: Self::Vector) -> Self::Vector;
    /// Exchanges lanes `2i` and `2i + 1`.
    fn swap_pairs(self, a: Self::Vector) -> Self::Vector;
    /// `[a₀ b₀ a₂ b₂ …]` and `[a₁ b₁ a₃ b₃ …]`.
    fn interleave(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];

    /// `a[2i]·b[2i] + a[2i+1]·b[2i+1]` for each `i`.
    fn dot_pairs(self, a: Self::Vector, b: Self::Vector) -> Self::Wide;
    fn add_wide(self, a: Self::Wide, b: Self::Wide) -> Self::Wide;
    /// The low and the high halves of sixteen sums, given the even ones and the odd ones.
    fn split_wide(self, sums: [Self::Wide; 2]) -> [Self::Vector; 2];

    /// Loads the sixteen lanes that start at `lanes[start]`.
    #[inline(always)]
    fn load_at(self, lanes: &[Self::Lane], start: usize) -> Self::Vector {
        self.load(&lanes[start..start + 16].as_chunks().0[0])
    }

    /// Loads the first `N` rows.
    #[inline(always)]
    fn load_rows<const N: usize>(self, rows: &[Row<Self::Lane>]) -> [Self::Vector; N] {
        let mut vectors = [self.splat(0); N];
        for (vector, row) in vectors.iter_mut().zip(&rows[..N]) {
            *vector = self.load(row);
        }
        vectors
    }

    /// [`Lanes::dot_pairs`] for even and odd sums.
    #[inline(always)]
    fn dot_both(self, a: [Self::Vector; 2], b: Self::Vector) -> [Self::Wide; 2] {
        [self.dot_pairs(a[0], b), self.dot_pairs(a[1], b)]
    }

    /// [`Lanes::add_wide`] for even and odd sums.
    #[inline(always)]
    fn add_both(self, a: [Self::Wide; 2], b: [Self::Wide; 2]) -> [Self::Wide; 2] {
        [self.add_wide(a[0], b[0]), self.add_wide(a[1], b[1])]
    }

    /// Montgomery multiplication: `a·b / 2¹⁶ mod q`, at most `|a·b| / 2¹⁶ + q/2` in size.
    #[inline(always)]
    fn mul_mod(self, a: Self::Vector, b: Factor<Self>, m: Modulo<Self>) -> Self::Vector {
        let quotient = self.mul_wrapping(a, b.over_q);
        self.sub(self.mul_high(a, b.value), self.mul_high(quotient, m.q))
    }

    /// Montgomery reduction of even and odd sums: `a / 2¹⁶ mod q`, at most `|a| / 2¹⁶ + q/2`.
    #[inline(always)]
    fn reduce_wide(self, sums: [Self::Wide; 2], m: Modulo<Self>) -> Self::Vector {
        let [low, high] = self.split_wide(sums);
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

    /// `a − b·c mod 2¹⁶`, the last step of a Barrett reduction.
    fn sub_multiple(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector;
}

/// A [`Modulus`] in registers.
#[derive(Clone, Copy)]
pub(crate) struct Modulo<S: Lanes> {
    pub(crate) q: S::Vector,
    inverse: S::Vector,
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
    over_q: S::Vector,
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
}
