//! Two vectors of a narrow back end as one wide vector.
//!
//! Over portable code this is the *twin* of the AVX-512 back end, which takes the kernels' wide
//! paths on any CPU and under Valgrind. Over intervals it proves their bounds.

use super::lanes::{Factor, Lanes, Modulo};
use super::rows::{OneRow, PerRow, RowWise};
use super::token::{Row, Token};
use super::words::{Longs, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Twice<S>(pub(crate) S);

/// The sums of each row.
#[derive(Clone, Copy)]
pub(crate) struct Sums<T> {
    rows: [T; 2],
    /// Whether what is made of them is to be woven. Zeros go either way.
    are_woven: Option<bool>,
}

impl<S: Lanes> Twice<S> {
    /// Weaves a vector, or unweaves it. As on AVX-512, the first row gets the even lanes, so that a
    /// kernel that confuses the two orders fails on any CPU.
    fn weave(self, [a, b]: [S::Vector; 2]) -> [S::Vector; 2] {
        let (s, even) = (self.0, self.0.splat_pair(&[-1, 0]));
        [
            s.select(even, a, s.swap_pairs(b)),
            s.select(even, s.swap_pairs(a), b),
        ]
    }

    /// The vector that has `part` of the sums of each row.
    fn make(self, sums: Sums<S::Sums>, part: impl Fn(S::Sums) -> S::Vector) -> [S::Vector; 2] {
        let rows = sums.rows.map(part);
        if sums.are_woven == Some(true) {
            self.weave(rows)
        } else {
            rows
        }
    }
}

/// Defines methods that do to each half what the narrow method of the same name does.
macro_rules! by_halves {
    ($($name:ident($($arg:ident: $type:ident),+) -> $output:ident;)*) => {$(
        fn $name(self, $($arg: Self::$type),+) -> Self::$output {
            [0, 1].map(|i| self.0.$name($($arg[i]),+))
        }
    )*};
}

impl<S: Token> Token for Twice<S> {
    const UNROLLS: bool = S::UNROLLS;

    fn outline<T>(self, body: impl FnOnce() -> T) -> T {
        self.0.outline(body)
    }

    fn step<T>(self, body: impl FnOnce() -> T) -> T {
        self.0.step(body)
    }
}

impl<S: Lanes> Modulo<Twice<S>> {
    fn half(self) -> Modulo<S> {
        Modulo {
            q: self.q[0],
            inverse: self.inverse[0],
            fine: self.fine[0],
            coarse: self.coarse[0],
        }
    }
}

impl<S: Lanes> Lanes for Twice<S> {
    type Lane = S::Lane;
    type Vector = [S::Vector; 2];
    type Pairs = [S::Pairs; 2];
    type Weights = S::Weights;
    type Sums = Sums<S::Sums>;

    by_halves! {
        add(a: Vector, b: Vector) -> Vector;
        sub(a: Vector, b: Vector) -> Vector;
        mul(a: Vector, b: Vector) -> Vector;
        abs(a: Vector) -> Vector;
        mul_wrapping(a: Vector, b: Vector) -> Vector;
        mul_high(a: Vector, b: Vector) -> Vector;
        mul_round(a: Vector, b: Vector) -> Vector;
        equal(a: Vector, b: Vector) -> Vector;
        greater(a: Vector, b: Vector) -> Vector;
        clear(mask: Vector, a: Vector) -> Vector;
        select(mask: Vector, set: Vector, unset: Vector) -> Vector;
        swap_pairs(a: Vector) -> Vector;
        pair_up(a: Vector, b: Vector) -> Pairs;
        reduce_mod_3(a: Vector) -> Vector;
        sub_multiple(a: Vector, b: Vector, c: Vector) -> Vector;
    }

    fn constant(self, row: &Row) -> Self::Vector {
        [self.0.constant(row); 2]
    }

    fn splat(self, value: i16) -> Self::Vector {
        [self.0.splat(value); 2]
    }

    fn splat_pair(self, pair: &[i16; 2]) -> Self::Vector {
        [self.0.splat_pair(pair); 2]
    }

    fn load_weights(self, weights: &[S::Lane; 2]) -> Self::Weights {
        self.0.load_weights(weights)
    }

    fn constant_weights(self, weights: &[i16; 2]) -> Self::Weights {
        self.0.constant_weights(weights)
    }

    fn weigh(self, pairs: Self::Pairs, weights: S::Weights) -> Self::Sums {
        Sums {
            rows: pairs.map(|pairs| self.0.weigh(pairs, weights)),
            are_woven: Some(false),
        }
    }

    fn add_sums(self, a: Self::Sums, b: Self::Sums) -> Self::Sums {
        let are_woven = a.are_woven.or(b.are_woven);
        assert_eq!(are_woven, b.are_woven.or(a.are_woven));
        let rows = [0, 1].map(|i| self.0.add_sums(a.rows[i], b.rows[i]));
        Sums { rows, are_woven }
    }

    fn zero_sums(self) -> Self::Sums {
        Sums {
            rows: [self.0.zero_sums(); 2],
            are_woven: None,
        }
    }

    fn split_sums(self, sums: Self::Sums) -> [Self::Vector; 2] {
        [0, 1].map(|half| self.make(sums, |sums| self.0.split_sums(sums)[half]))
    }

    // The intervals model each reduction whole, so these must not be left to their defaults.

    fn mul_mod(self, a: Self::Vector, b: Factor<Self>, m: Modulo<Self>) -> Self::Vector {
        [0, 1].map(|i| {
            let (value, over_q) = (b.value[i], b.over_q[i]);
            self.0.mul_mod(a[i], Factor { value, over_q }, m.half())
        })
    }

    fn reduce_sums(self, sums: Self::Sums, m: Modulo<Self>) -> Self::Vector {
        self.make(sums, |sums| self.0.reduce_sums(sums, m.half()))
    }

    fn reduce(self, a: Self::Vector, m: Modulo<Self>) -> Self::Vector {
        a.map(|a| self.0.reduce(a, m.half()))
    }

    fn reduce_roughly(self, a: Self::Vector, m: Modulo<Self>) -> Self::Vector {
        a.map(|a| self.0.reduce_roughly(a, m.half()))
    }

    fn is_multiple(self, a: Self::Vector, m: Modulo<Self>) -> Self::Vector {
        a.map(|a| self.0.is_multiple(a, m.half()))
    }

    #[track_caller]
    fn bound(self, vectors: &[Self::Vector], m: Modulo<Self>, limit: impl Fn(f64) -> f64) {
        self.0.bound(vectors.as_flattened(), m.half(), limit);
    }
}

impl<S: OneRow> RowWise for Twice<S> {
    const ROWS: usize = 2;
    type Narrow = S;

    fn narrow(self) -> S {
        self.0
    }

    fn read(self, rows: &[Row<S::Lane>]) -> Self::Vector {
        self.0.load_rows(rows)
    }

    fn read_constant(self, rows: &[Row]) -> Self::Vector {
        [0, 1].map(|i| self.0.constant(&rows[i]))
    }

    fn read_each(self, rows: PerRow<&Row<S::Lane>>) -> Self::Vector {
        rows.map(|row| self.0.load(row))
    }

    fn write(self, rows: &mut [Row<S::Lane>], [first, last]: Self::Vector) {
        self.0.store(&mut rows[0], first);
        self.0.store(&mut rows[1], last);
    }

    fn read_woven(self, places: PerRow<&[Row<S::Lane>; 2]>) -> [Self::Vector; 2] {
        [0, 1].map(|k| self.weave(self.read_each(places.map(|rows| &rows[k]))))
    }

    fn write_woven(self, rows: &mut [Row<S::Lane>], stride: usize, woven: [Self::Vector; 2]) {
        let [a, b] = woven.map(|vector| self.weave(vector));
        self.write(rows, [a[0], b[0]]);
        self.write(&mut rows[stride..], [a[1], b[1]]);
    }

    fn splat_woven(self, doubled: &[[i16; 2]]) -> Self::Vector {
        self.splat_pair(&[doubled[0][1], doubled[1][0]])
    }

    fn swap_woven_pairs(self, [even, odd]: Self::Vector) -> Self::Vector {
        [odd, even]
    }

    fn unweave(self, a: Self::Vector) -> Self::Vector {
        self.weave(a)
    }

    fn weigh_rows<const PAIR: usize>(
        self,
        sums: Option<Self::Sums>,
        pairs: Self::Pairs,
        weights: PerRow<&Row<S::Lane>>,
    ) -> Self::Sums {
        let rows = [0, 1].map(|i| {
            let so_far = sums.map(|sums| sums.rows[i]);
            self.0.weigh_rows::<PAIR>(so_far, pairs[i], [weights[i]; 2])
        });
        Sums {
            rows,
            are_woven: Some(true),
        }
    }

    fn window_pairs(self, windows: PerRow<&[Row<S::Lane>; 2]>, start: usize) -> Self::Pairs {
        windows.map(|window| self.0.window_pairs([window; 2], start))
    }
}

impl<S: Words<8>> Words<16> for Twice<S> {
    type Words = [S::Words; 2];

    by_halves! {
        add32(a: Words, b: Words) -> Words;
        and32(a: Words, b: Words) -> Words;
        or32(a: Words, b: Words) -> Words;
        xor32(a: Words, b: Words) -> Words;
        shift_left32(a: Words, counts: Words) -> Words;
        shift_right32(a: Words, counts: Words) -> Words;
        spread_sign32(a: Words) -> Words;
        select32(mask: Words, set: Words, unset: Words) -> Words;
    }

    fn load32(self, words: &[u32; 16]) -> Self::Words {
        [0, 1].map(|i| self.0.load32(&words.as_chunks().0[i]))
    }

    fn store32(self, words: &mut [u32; 16], a: Self::Words) {
        for (words, half) in words.as_chunks_mut().0.iter_mut().zip(a) {
            self.0.store32(words, half);
        }
    }

    fn order32(self, a: &mut Self::Words, b: &mut Self::Words) {
        for (a, b) in a.iter_mut().zip(b) {
            self.0.order32(a, b);
        }
    }

    fn permute32(self, a: Self::Words, order: &[u32; 16]) -> Self::Words {
        let mut words = [0; 16];
        self.store32(&mut words, a);
        self.load32(&order.map(|i| words[i as usize]))
    }
}

impl<S: Longs<4>> Longs<8> for Twice<S> {
    type Longs = [S::Longs; 2];

    by_halves! {
        add64(a: Longs, b: Longs) -> Longs;
        sub64(a: Longs, b: Longs) -> Longs;
        and64(a: Longs, b: Longs) -> Longs;
        xor64(a: Longs, b: Longs) -> Longs;
    }

    fn load64(self, words: &[u64; 8]) -> Self::Longs {
        [0, 1].map(|i| self.0.load64(&words.as_chunks().0[i]))
    }

    fn store64(self, words: &mut [u64; 8], a: Self::Longs) {
        for (words, half) in words.as_chunks_mut().0.iter_mut().zip(a) {
            self.0.store64(words, half);
        }
    }

    fn shift_right64(self, a: Self::Longs, count: u32) -> Self::Longs {
        a.map(|half| self.0.shift_right64(half, count))
    }

    fn rotate_right64(self, a: Self::Longs, count: u32) -> Self::Longs {
        a.map(|half| self.0.rotate_right64(half, count))
    }
}
