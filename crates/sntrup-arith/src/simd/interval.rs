//! A back end whose lanes are ranges. It panics if any value in a range could overflow.
//!
//! Kernels never branch on lanes, so one run on the widest inputs covers every input.

use core::array::from_fn;

use super::lanes::{Factor, Lanes, Modulo};
use super::portable::Portable;
use super::rows::OneRow;
use super::token::{Row, Token};

/// Every integer from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Range {
    pub(crate) low: i64,
    pub(crate) high: i64,
}

impl Range {
    /// Any 16-bit value.
    pub(crate) const ANY: Self = Self::new(i16::MIN as i64, i16::MAX as i64);

    pub(crate) const fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    /// From `−limit` to `limit`.
    pub(crate) const fn within(limit: i16) -> Self {
        Self::new(-(limit as i64), limit as i64)
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// Panics unless the range fits a signed integer of `bits` bits.
    #[track_caller]
    pub(crate) fn fit(self, bits: u32) -> Self {
        let limit = 1 << (bits - 1);
        assert!(
            Self::new(-limit, limit - 1).contains(self),
            "{self:?} overflows {bits} bits"
        );
        self
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self::new(self.low + other.low, self.high + other.high)
    }

    pub(crate) fn minus(self, other: Self) -> Self {
        Self::new(self.low - other.high, self.high - other.low)
    }

    pub(crate) fn times(self, other: Self) -> Self {
        let scaled = |by: i64| Self::point(self.low * by).union(Self::point(self.high * by));
        scaled(other.low).union(scaled(other.high))
    }

    /// A product that can be doubled, as NEON does to it, without saturating.
    #[track_caller]
    fn times_with_room(self, other: Self) -> Self {
        self.times(other).fit(31)
    }

    fn point(value: i64) -> Self {
        Self::new(value, value)
    }

    /// The one value of a constant.
    fn value(self) -> i64 {
        assert_eq!(self.low, self.high, "expected a constant");
        self.low
    }

    fn shifted(self, bits: u32) -> Self {
        Self::new(self.low >> bits, self.high >> bits)
    }

    /// `(self − t·q) / 2¹⁶` for any 16-bit `t` that makes the division exact.
    pub(crate) fn over_radix(self, q: Self) -> Self {
        if self == 0.into() {
            return self;
        }
        let numerator = self.minus(Self::ANY.times(q));
        Self::new(-(-numerator.low >> 16), numerator.high >> 16)
    }

    /// The same, which must fit a lane.
    fn montgomery(self, q: Self) -> Self {
        self.over_radix(q).fit(16)
    }

    fn mask(may_be_set: bool, may_be_unset: bool) -> Self {
        Self::new(-i64::from(may_be_set), i64::from(may_be_unset) - 1)
    }

    fn select(self, set: Self, unset: Self) -> Self {
        match (self.low, self.high) {
            (-1, -1) => set,
            (0, 0) => unset,
            (-1, 0) => set.union(unset),
            _ => panic!("{self:?} is not a mask"),
        }
    }
}

impl From<i16> for Range {
    fn from(value: i16) -> Self {
        Self::point(value.into())
    }
}

/// The token of the interval back end.
#[derive(Clone, Copy)]
pub(crate) struct Interval;

impl Token for Interval {
    fn outline<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }

    #[inline(never)]
    fn step<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }
}

type Vector = Row<Range>;

/// Outlined, since a copy in every step of every kernel makes the tests slower to compile.
#[inline(never)]
fn zip(a: Vector, b: Vector, operation: impl Fn(Range, Range) -> Range) -> Vector {
    from_fn(|i| operation(a[i], b[i]).fit(16))
}

/// The range of `a − q·quotient(a)`, for a quotient that never falls as `a` rises.
///
/// The remainder rises between the quotient's steps, so its extremes are next to those steps.
fn barrett(a: Range, q: i64, quotient: impl Fn(i64) -> i64) -> Range {
    let mut remainders = Range::point(a.low - q * quotient(a.low));
    let mut start = a.low;
    while start <= a.high {
        let level = quotient(start);
        let (mut last, mut beyond) = (start, a.high + 1);
        while beyond - last > 1 {
            let middle = (last + beyond) >> 1;
            *(if quotient(middle) == level {
                &mut last
            } else {
                &mut beyond
            }) = middle;
        }
        remainders = remainders.union(Range::new(start - q * level, last - q * level));
        start = beyond;
    }
    remainders.fit(16)
}

fn round(product: i64) -> i64 {
    (product + (1 << 14)) >> 15
}

impl Lanes for Interval {
    type Lane = Range;
    type Vector = Vector;
    type Pairs = [Vector; 2];
    type Weights = [Range; 2];
    type Sums = [Range; 16];

    fn constant(self, row: &Row) -> Vector {
        row.map(Range::from)
    }

    fn splat(self, value: i16) -> Vector {
        [value.into(); 16]
    }

    fn splat_pair(self, pair: &[i16; 2]) -> Vector {
        self.constant(&Portable.splat_pair(pair))
    }

    fn add(self, a: Vector, b: Vector) -> Vector {
        zip(a, b, Range::plus)
    }

    fn sub(self, a: Vector, b: Vector) -> Vector {
        zip(a, b, Range::minus)
    }

    fn mul(self, a: Vector, b: Vector) -> Vector {
        zip(a, b, Range::times)
    }

    fn abs(self, a: Vector) -> Vector {
        a.map(|a| Range::new(a.low.max(-a.high).max(0), a.high.max(-a.low)).fit(16))
    }

    fn mul_wrapping(self, _: Vector, _: Vector) -> Vector {
        [Range::ANY; 16]
    }

    fn mul_high(self, a: Vector, b: Vector) -> Vector {
        zip(a, b, |a, b| a.times_with_room(b).shifted(16))
    }

    fn mul_round(self, a: Vector, b: Vector) -> Vector {
        zip(a, b, |a, b| {
            a.times(b).plus(Range::point(1 << 14)).shifted(15)
        })
    }

    fn equal(self, a: Vector, b: Vector) -> Vector {
        zip(a, b, |a, b| {
            let difference = a.minus(b);
            Range::mask(difference.contains(0.into()), difference != 0.into())
        })
    }

    fn greater(self, a: Vector, b: Vector) -> Vector {
        zip(a, b, |a, b| Range::mask(a.high > b.low, a.low <= b.high))
    }

    fn clear(self, mask: Vector, a: Vector) -> Vector {
        self.select(mask, self.splat(0), a)
    }

    fn select(self, mask: Vector, set: Vector, unset: Vector) -> Vector {
        from_fn(|i| mask[i].select(set[i], unset[i]))
    }

    fn swap_pairs(self, a: Vector) -> Vector {
        from_fn(|i| a[i ^ 1])
    }

    fn pair_up(self, a: Vector, b: Vector) -> [Vector; 2] {
        [a, b]
    }

    fn load_weights(self, weights: &[Range; 2]) -> [Range; 2] {
        *weights
    }

    fn constant_weights(self, weights: &[i16; 2]) -> [Range; 2] {
        weights.map(Range::from)
    }

    fn weigh(self, [a, b]: [Vector; 2], [u, v]: [Range; 2]) -> [Range; 16] {
        from_fn(|i| a[i].times(u).plus(b[i].times(v)).fit(32))
    }

    fn add_sums(self, a: [Range; 16], b: [Range; 16]) -> [Range; 16] {
        from_fn(|i| a[i].plus(b[i]).fit(32))
    }

    fn split_sums(self, sums: [Range; 16]) -> [Vector; 2] {
        [[Range::ANY; 16], sums.map(|sum| sum.shifted(16))]
    }

    fn sub_multiple(self, a: Vector, b: Vector, c: Vector) -> Vector {
        from_fn(|i| a[i].minus(b[i].times(c[i])).fit(16))
    }

    #[track_caller]
    fn bound(self, vectors: &[Vector], m: Modulo<Self>, limit: impl Fn(f64) -> f64) {
        let q = m.q[0].value();
        let limit = limit(q as f64) as i64;
        for lane in vectors.as_flattened() {
            let is_within = Range::new(-limit, limit).contains(*lane);
            assert!(
                is_within,
                "q = {q}: {lane:?} breaks the stated bound {limit}"
            );
        }
    }

    // The steps of a reduction are correlated, so each is modelled whole.

    fn mul_mod(self, a: Vector, b: Factor<Self>, m: Modulo<Self>) -> Vector {
        zip(a, b.value, |a, b| a.times_with_room(b).montgomery(m.q[0]))
    }

    fn reduce_sums(self, sums: [Range; 16], m: Modulo<Self>) -> Vector {
        sums.map(|sum| sum.montgomery(m.q[0]))
    }

    fn reduce(self, a: Vector, m: Modulo<Self>) -> Vector {
        let fine = m.fine[0].value();
        a.map(|a| barrett(a, m.q[0].value(), |a| round(((a * fine) >> 16) << 4)))
    }

    fn reduce_roughly(self, a: Vector, m: Modulo<Self>) -> Vector {
        let coarse = m.coarse[0].value();
        a.map(|a| barrett(a, m.q[0].value(), |a| round(a * coarse)))
    }

    fn reduce_mod_3(self, a: Vector) -> Vector {
        a.map(|a| {
            // The tests of the primitives show the result right over this whole range.
            if a.fit(15) == 0.into() {
                a
            } else {
                Range::within(1)
            }
        })
    }

    fn is_multiple(self, a: Vector, m: Modulo<Self>) -> Vector {
        let allowed = Range::within(2 * m.q[0].value() as i16 - 1);
        a.map(|a| {
            assert!(allowed.contains(a), "{a:?} reaches 2q");
            Range::mask(true, true)
        })
    }
}

impl OneRow for Interval {
    fn load(self, row: &Vector) -> Vector {
        *row
    }

    fn store(self, row: &mut Vector, a: Vector) {
        *row = a;
    }

    fn broadcast_first(self, a: Vector) -> Vector {
        [a[0]; 16]
    }

    fn shift_in(self, a: Vector, next: Vector) -> Vector {
        from_fn(|i| a.get(i + 1).copied().unwrap_or(next[0]))
    }

    fn part_halves(self, a: Vector) -> [Vector; 2] {
        [0, 8].map(|start| from_fn(|i| if i < 8 { 0.into() } else { a[start + i - 8] }))
    }

    fn pair_neighbours(self, a: Vector, next: Vector) -> [Vector; 2] {
        assert_eq!(a[1..], next[..15], "expected neighbours");
        [a, next]
    }
}
