//! A [`Bytes`] back end whose bytes are ranges. It panics if any input could break a contract.

use core::array::from_fn;

use super::{ByteRow, Bytes, Token};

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

    fn nibbles(self, a: Ranges) -> [Ranges; 2] {
        [a.map(|a| a.map(|a| a % 16)), a.map(|a| a.map(|a| a / 16))]
    }

    fn nibble_mod_3(self, a: Ranges) -> Ranges {
        assert!(a.iter().all(|a| a.max < 16), "not a nibble");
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

    fn window<const START: i32>(self, low: Ranges, high: Ranges) -> Ranges {
        from_fn(|i| {
            let (half, place) = (i - i % 16, i % 16 + START as usize);
            [&low, &high][place / 16][half + place % 16]
        })
    }

    fn repeat(self, a: Ranges, start: usize, width: usize) -> Ranges {
        assert!(matches!(width, 2 | 4) && start.is_multiple_of(width) && start < 16);
        from_fn(|i| a[i - i % 16 + start + i % width])
    }

    fn zip_halves(self, a: Ranges, b: Ranges) -> [Ranges; 2] {
        [0, 16].map(|half| from_fn(|i| [&a, &b][i / 16][half + i % 16]))
    }
}

mod tests {
    use std::vec::Vec;

    use super::*;
    use crate::Backend;
    use crate::simd::backend::dispatch;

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
                s.mul_words(below(8, 3), below(10, 7)),
                s.window::<2>(a, b),
                s.window::<4>(a, b),
                s.window::<8>(a, b),
                s.window::<12>(a, b),
                s.repeat(a, 2 * (seed % 8), 2),
                s.repeat(a, 4 * (seed % 4), 4),
            ];
            vectors.extend(s.nibbles(a));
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
            let found = dispatch!(backend, |s| results(s));
            for (i, (found, expected)) in found.iter().zip(&expected).enumerate() {
                assert_eq!(
                    &found.map(ByteRange::from),
                    expected,
                    "result {i} on {backend}"
                );
            }
        }
    }

    fn up_to(max: u8) -> Ranges {
        [ByteRange { min: 0, max }; 32]
    }

    #[test]
    #[should_panic = "may overflow: 0..=256"]
    fn a_carry_is_caught() {
        ByteInterval.mul_words(up_to(8), up_to(8));
    }

    #[test]
    #[should_panic = "may overflow: -1..=1"]
    fn a_borrow_is_caught() {
        ByteInterval.sub8(up_to(1), up_to(1));
    }

    #[test]
    #[should_panic = "not a nibble"]
    fn a_large_table_index_is_caught() {
        ByteInterval.nibble_mod_3(up_to(16));
    }
}
