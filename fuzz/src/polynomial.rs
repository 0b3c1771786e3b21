//! Recipes for polynomials. Random ones keep sums small, so most of these are not random.

use std::collections::BTreeMap;
use std::iter::repeat_n;
use std::sync::Mutex;

use arbitrary::Arbitrary;
use rand_core::Rng;

use crate::{noise, oracle};

/// A polynomial of any degree and modulus.
#[derive(Arbitrary, Debug)]
pub struct Polynomial {
    shape: Shape,
    /// Coefficients to replace, by degree.
    terms: Vec<(u16, Coefficient)>,
}

#[derive(Arbitrary, Debug)]
enum Shape {
    Noise(u64),
    Constant(Coefficient),
    /// Two values in random order.
    Shuffle(u64, [Coefficient; 2]),
    /// Runs of one value, over and over.
    Runs(Vec<(u8, Coefficient)>),
    /// Two values, chosen by the parity of some bits of the degree. This piles up in one output of
    /// a radix-2 transform.
    SquareWave(u16, [Coefficient; 2]),
}

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Coefficient {
    Zero,
    Lowest,
    Highest,
    Any(i16),
}

impl Polynomial {
    /// Expands the recipe to `p` centred coefficients.
    pub fn coefficients(&self, p: usize, modulus: i16) -> Vec<i16> {
        let value = |coefficient| match coefficient {
            Coefficient::Zero => 0,
            Coefficient::Lowest => -(modulus / 2),
            Coefficient::Highest => modulus / 2,
            Coefficient::Any(any) => oracle::centre(any.into(), modulus),
        };
        let words = |seed| {
            let mut rng = noise(seed);
            (0..p).map(move |_| rng.next_u32())
        };
        let mut coefficients: Vec<_> = match self.shape {
            Shape::Noise(seed) => words(seed)
                .map(|word| oracle::centre(word.into(), modulus))
                .collect(),
            Shape::Constant(constant) => vec![value(constant); p],
            Shape::Shuffle(seed, two) => words(seed)
                .map(|word| value(two[word as usize % 2]))
                .collect(),
            Shape::Runs(ref runs) => {
                let run = |&(len, constant)| repeat_n(value(constant), usize::from(len) + 1);
                runs.iter().flat_map(run).cycle().take(p).collect()
            }
            Shape::SquareWave(bits, two) => (0..p as u16)
                .map(|degree| value(two[(degree & bits).count_ones() as usize % 2]))
                .collect(),
        };
        coefficients.resize(p, 0);
        for &(degree, coefficient) in &self.terms {
            coefficients[usize::from(degree) % p] = value(coefficient);
        }
        coefficients
    }
}

/// A small polynomial, often with no inverse in R/3.
#[derive(Arbitrary, Debug)]
pub struct Small {
    cofactor: Polynomial,
    /// Picks a factor of `x^p − x − 1`. Chance would never find a multiple of a large one.
    factor: Option<u8>,
}

impl Small {
    /// Expands the recipe to `p` coefficients.
    pub fn coefficients(&self, p: usize) -> Vec<i16> {
        static FACTORS: Mutex<BTreeMap<usize, Vec<Vec<i16>>>> = Mutex::new(BTreeMap::new());

        let cofactor = self.cofactor.coefficients(p, 3);
        let Some(index) = self.factor else {
            return cofactor;
        };
        let mut known = FACTORS.lock().unwrap();
        let factors = known.entry(p).or_insert_with(|| oracle::factors_mod_3(p));
        oracle::mul(&cofactor, &factors[usize::from(index) % factors.len()], 3)
    }
}
