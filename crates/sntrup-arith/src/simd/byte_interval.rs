//! A [`Bytes`] back end whose bytes are ranges. It panics if any input could break a contract.

use core::array::from_fn;

use super::bytes::{ByteRow, Bytes};
use super::interval::Range;
use super::token::Token;

/// The back end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ByteInterval;

/// Every value from `min` to `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ByteRange {
    pub(crate) min: u8,
    pub(crate) max: u8,
}

impl From<u8> for ByteRange {
    fn from(value: u8) -> Self {
        Self::new(value.into(), value.into())
    }
}

impl ByteRange {
    /// A row whose bytes may each be anything from 0 to `max`.
    pub(crate) fn up_to(max: u8) -> ByteRow<Self> {
        [Self { min: 0, max }; 32]
    }

    fn new(min: i32, max: i32) -> Self {
        match (min.try_into(), max.try_into()) {
            (Ok(min), Ok(max)) => Self { min, max },
            _ => panic!("a byte may overflow: {min}..={max}"),
        }
    }

    fn ends(self) -> (i32, i32) {
        (self.min.into(), self.max.into())
    }

    /// The least range that holds `f` of every value.
    fn map(self, f: impl Fn(u8) -> u8) -> Self {
        let values = (self.min..=self.max).map(f);
        let (min, max) = values.fold((u8::MAX, 0), |(min, max), a| (a.min(min), a.max(max)));
        Self { min, max }
    }
}

impl Token for ByteInterval {
    fn outline<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }
}

type Ranges = ByteRow<ByteRange>;

impl Bytes for ByteInterval {
    type Byte = ByteRange;
    type Trit = Range;
    type Bytes = Ranges;

    fn load8(self, row: &Ranges) -> Ranges {
        *row
    }

    fn store8(self, row: &mut Ranges, a: Ranges) {
        *row = a;
    }

    fn splat8(self, value: u8) -> Ranges {
        [value.into(); 32]
    }

    fn narrow_trits(self, row: &mut Ranges, trits: &[Range; 32]) {
        *row = trits.map(|trit| {
            assert!(Range::within(1).contains(trit), "not a trit");
            let plus_3 = ByteRange::new(trit.low as i32 + 3, trit.high as i32 + 3);
            plus_3.map(|a| a % 3)
        });
    }

    fn store_trits(self, trits: &mut [Range; 32], a: Ranges) {
        *trits = a.map(|digit| {
            assert!(digit.max < 3, "not a digit");
            let plus_1 = digit.map(|a| (a + 1) % 3);
            Range::new(i64::from(plus_1.min) - 1, i64::from(plus_1.max) - 1)
        });
    }

    fn add8(self, a: Ranges, b: Ranges) -> Ranges {
        from_fn(|i| {
            let (a, b) = (a[i].ends(), b[i].ends());
            ByteRange::new(a.0 + b.0, a.1 + b.1)
        })
    }

    fn sub8(self, a: Ranges, b: Ranges) -> Ranges {
        from_fn(|i| {
            let (a, b) = (a[i].ends(), b[i].ends());
            ByteRange::new(a.0 - b.1, a.1 - b.0)
        })
    }

    fn nibble_mod_3(self, a: Ranges) -> Ranges {
        assert!(a.iter().all(|a| a.max < 16), "not a nibble");
        a.map(|a| a.map(|a| a % 3))
    }

    fn byte_mod_3(self, a: Ranges) -> Ranges {
        assert!(a.iter().all(|a| a.max < 224), "too large to reduce");
        a.map(|a| a.map(|a| a % 3))
    }

    fn mul_words(self, a: Ranges, b: Ranges) -> Ranges {
        from_fn(|i| {
            let (word, degree) = (i - i % 8, i % 8);
            let (mut min, mut max) = (0, 0);
            for j in degree.saturating_sub(3)..=degree.min(3) {
                let (a, b) = (a[word + j].ends(), b[word + degree - j].ends());
                (min, max) = (min + a.0 * b.0, max + a.1 * b.1);
            }
            ByteRange::new(min, max)
        })
    }

    fn word_up(self, a: Ranges) -> Ranges {
        from_fn(|i| if i % 8 < 4 { 0.into() } else { a[i - 4] })
    }

    fn word_down(self, a: Ranges) -> Ranges {
        from_fn(|i| if i % 8 < 4 { a[i + 4] } else { 0.into() })
    }

    fn bytes_down<const COUNT: i32>(self, a: Ranges) -> Ranges {
        assert!((0..=8).contains(&COUNT));
        from_fn(|i| match i % 16 + COUNT as usize {
            ..16 => a[i + COUNT as usize],
            _ => 0.into(),
        })
    }

    fn repeat_pair(self, a: Ranges) -> Ranges {
        from_fn(|i| a[i - i % 16 + i % 2])
    }

    fn zip_quarters(self, a: Ranges, b: Ranges) -> [Ranges; 2] {
        [0, 8].map(|quarter| from_fn(|i| [&a, &b][i / 8 % 2][i - i % 16 + quarter + i % 8]))
    }

    fn zip_halves(self, a: Ranges, b: Ranges) -> [Ranges; 2] {
        [0, 16].map(|half| from_fn(|i| [&a, &b][i / 16][half + i % 16]))
    }
}

mod tests {
    use core::fmt::Debug;
    use std::vec::Vec;

    use super::*;
    use crate::Backend;
    use crate::simd::Portable;
    use crate::simd::backend::dispatch_narrow;

    /// The results of every operation, on inputs that between them put each byte in each place.
    fn results<S: Bytes>(s: S) -> Vec<ByteRow<S::Byte>> {
        let mut rows = Vec::new();
        for seed in 0..256 {
            let below = |bound: usize, step: usize| {
                s.load8(&from_fn(|i| {
                    (((seed + step * i) % 257 % bound) as u8).into()
                }))
            };
            let (a, b) = (below(256, 1), below(256, 101));
            let mut vectors = std::vec![
                s.splat8(seed as u8),
                s.add8(below(128, 3), below(129, 7)),
                s.sub8(s.add8(below(128, 3), s.splat8(128)), below(129, 7)),
                s.nibble_mod_3(below(16, 1)),
                s.byte_mod_3(below(224, 101)),
                s.mul_words(below(8, 3), below(10, 7)),
                s.word_up(a),
                s.word_down(a),
                s.bytes_down::<2>(a),
                s.bytes_down::<4>(a),
                s.bytes_down::<8>(a),
                s.repeat_pair(a),
            ];
            vectors.extend(s.zip_quarters(a, b));
            vectors.extend(s.zip_halves(a, b));
            for vector in vectors {
                let mut row = [0.into(); 32];
                s.store8(&mut row, vector);
                rows.push(row);
            }
        }
        rows
    }

    #[test]
    fn every_back_end_agrees_with_the_model() {
        let expected = results(ByteInterval);
        for backend in Backend::available() {
            let found = dispatch_narrow!(as Bytewise, backend, |s| results(s));
            for (i, (found, expected)) in found.iter().zip(&expected).enumerate() {
                assert_eq!(
                    &found.map(ByteRange::from),
                    expected,
                    "result {i} on {backend}"
                );
            }
        }
    }

    /// The portable back end lets a byte carry into the next, so try every pair of neighbours.
    #[test]
    fn residues_do_not_depend_on_neighbours() {
        for pair in (0..224).flat_map(|low| (0..224).map(move |high| [low, high])) {
            let row: ByteRow = from_fn(|i| pair[i % 2]);
            let mut found = row;
            Portable.store8(&mut found, Portable.byte_mod_3(Portable.load8(&row)));
            assert_eq!(found, row.map(|a| a % 3));
        }
    }

    /// Checks both conversions, on inputs that between them put each trit in each place.
    fn converts_trits<S: Bytes<Byte: PartialEq + Debug, Trit: PartialEq + Debug>>(s: S) {
        for seed in 0..256 {
            let digits: ByteRow = from_fn(|i| ((seed + 101 * i) % 257 % 3) as u8);
            let trits = digits.map(|digit| [0, 1, -1][usize::from(digit)].into());
            let digits = digits.map(Into::into);
            let mut found = ([9.into(); 32], [9.into(); 32]);
            s.narrow_trits(&mut found.0, &trits);
            s.store_trits(&mut found.1, s.load8(&digits));
            assert_eq!(found, (digits, trits));
        }
    }

    #[test]
    fn every_back_end_and_the_model_convert_trits() {
        converts_trits(ByteInterval);
        for backend in Backend::available() {
            dispatch_narrow!(as Bytewise, backend, |s| converts_trits(s));
        }
    }

    #[test]
    #[should_panic = "may overflow: 0..=256"]
    fn a_carry_is_caught() {
        ByteInterval.mul_words(ByteRange::up_to(8), ByteRange::up_to(8));
    }

    #[test]
    #[should_panic = "may overflow: -1..=1"]
    fn a_borrow_is_caught() {
        ByteInterval.sub8(ByteRange::up_to(1), ByteRange::up_to(1));
    }

    #[test]
    #[should_panic = "not a nibble"]
    fn a_large_table_index_is_caught() {
        ByteInterval.nibble_mod_3(ByteRange::up_to(16));
    }

    #[test]
    #[should_panic = "too large to reduce"]
    fn a_large_byte_is_caught() {
        ByteInterval.byte_mod_3(ByteRange::up_to(224));
    }

    #[test]
    #[should_panic = "not a digit"]
    fn an_unreduced_result_is_caught() {
        ByteInterval.store_trits(&mut [0.into(); 32], ByteRange::up_to(3));
    }
}
