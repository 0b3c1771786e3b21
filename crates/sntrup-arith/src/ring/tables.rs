//! The six rings, with the storage and the tables that each one needs.

use core::fmt::Debug;

use super::trinomial::rows;
use crate::codec::radix::{self, Radix};
use crate::invert::divstep::{mod3, modq};
use crate::invert::invertibility::{Series, factors, series_len};
use crate::multiply::plan::Plan;
use crate::multiply::product;
use crate::paper::{
    karatsuba::product as karatsuba, ntt::product as ntt, schonhage::product as schonhage,
};
use crate::sample::short;
use crate::secret::zeroed::Zeroed;
use crate::sha512;
use crate::simd::backend::Backend;
use crate::simd::{Aligned, Row};

/// The degree and modulus of one parameter set.
///
/// This trait is sealed. The items of its hidden supertrait are not public API.
pub trait Ring: Layout + Copy + Debug + Send + Sync + 'static {
    /// The degree `p` of `x^p − x − 1`.
    const P: usize;
    /// The prime modulus `q`.
    const Q: i16;
}

/// What generic code needs to know of a ring, and users do not.
#[doc(hidden)]
pub trait Layout {
    /// One polynomial.
    type Coefficients: Rows;
    /// One row for each of the multiplier's points.
    type Spectrum: Rows;
    /// Scratch space for the codecs, the hashes and inversion in R/3.
    type LightRows: Rows;
    /// For those, the samplers and the default multiplier.
    type ProductRows: Rows;
    /// For those and inversion in R/q.
    type InversionRows: Rows;
    /// For `karatsuba::mul`.
    type KaratsubaRows: Rows;
    /// For `schonhage::mul`.
    type SchonhageRows: Rows;
    /// For `ntt::mul`.
    type NttRows: Rows;
    /// For every step of the KEM on the paper's multipliers.
    #[cfg(feature = "paper")]
    type PaperRows: Rows;
    /// The ring's constants.
    const TABLES: &'static Tables;
}

/// A ring's constants, and its instances of the kernels whose shape depends on `p`.
///
/// A program links only the tables of the rings that it names.
#[expect(missing_debug_implementations, reason = "not reachable from outside")]
pub struct Tables {
    pub(crate) plan: Plan,
    pub(crate) series: &'static [&'static Series],
    pub(crate) exact: Radix,
    pub(crate) rounded: Radix,
    pub(crate) invert_mod_3: InvertMod3,
    pub(crate) invert_mod_3_tightly: InvertMod3,
    pub(crate) short: SampleShort,
}

type InvertMod3 = fn(Backend, &mut [i16], &mut [Row]) -> Option<i16>;
type SampleShort = fn(Backend, &[u8], usize, &mut [Row], &mut [u8]);

const fn light_rows(p: usize) -> usize {
    // A test of invertibility may have to invert, and needs a copy to do it on.
    largest([
        radix::scratch_rows(p),
        sha512::SCRATCH_ROWS,
        rows(p) + mod3::scratch_rows(p),
    ])
}

const fn product_rows(p: usize) -> usize {
    let (random, window) = (2 * rows(p), 2 * product::points(p));
    largest([
        light_rows(p),
        random + short::scratch_rows(p),
        window + product::scratch_rows(p),
    ])
}

const fn inversion_rows(p: usize) -> usize {
    largest([product_rows(p), modq::scratch_rows(p)])
}

const fn karatsuba_rows(p: usize) -> usize {
    karatsuba::scratch_length(p).div_ceil(size_of::<Row>())
}

#[cfg(feature = "paper")]
const fn paper_rows(p: usize) -> usize {
    let loaded = rows(p);
    largest([
        inversion_rows(p),
        loaded + karatsuba_rows(p),
        loaded + schonhage::scratch_rows(p),
    ])
}

/// Steps that take turns need only the room of the largest.
const fn largest<const N: usize>(sizes: [usize; N]) -> usize {
    let mut largest = 0;
    each!(i in 0, N => if sizes[i] > largest { largest = sizes[i] });
    largest
}

/// An aligned array of rows, whose length generic code cannot name.
pub trait Rows: Zeroed + Copy + Send + Sync + Unpin + 'static {
    /// The number of rows.
    const LEN: usize;
    /// The rows.
    fn rows(&self) -> &[Row];
    /// The rows.
    fn rows_mut(&mut self) -> &mut [Row];
}

impl<const N: usize> Rows for Aligned<[Row; N]> {
    const LEN: usize = N;

    fn rows(&self) -> &[Row] {
        &self.0
    }

    fn rows_mut(&mut self) -> &mut [Row] {
        &mut self.0
    }
}

macro_rules! ring {
    ($name:ident, $p:literal, $q:literal, $factors:ident[$($i:literal)*]) => {
        #[doc = concat!("The rings of sntrup", $p, ": `p` = ", $p, " and `q` = ", $q, ".")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name;

        impl Ring for $name {
            const P: usize = $p;
            const Q: i16 = $q;
        }

        impl Layout for $name {
            type Coefficients = Aligned<[Row; rows($p)]>;
            type Spectrum = Aligned<[Row; product::points($p)]>;
            type LightRows = Aligned<[Row; light_rows($p)]>;
            type ProductRows = Aligned<[Row; product_rows($p)]>;
            type InversionRows = Aligned<[Row; inversion_rows($p)]>;
            type KaratsubaRows = Aligned<[Row; karatsuba_rows($p)]>;
            type SchonhageRows = Aligned<[Row; schonhage::scratch_rows($p)]>;
            type NttRows = Aligned<[Row; ntt::scratch_rows($p)]>;
            #[cfg(feature = "paper")]
            type PaperRows = Aligned<[Row; paper_rows($p)]>;

            const TABLES: &'static Tables = {
                static TABLES: Tables = Tables {
                    plan: Plan::new($p, $q),
                    series: {
                        assert!([$($i),*].len() == factors::$factors.len());
                        &[$(&Series::<[Row; series_len($p)]>::new(factors::$factors[$i])),*]
                    },
                    exact: Radix::new($p, $q, 1),
                    rounded: Radix::new($p, $q, 3),
                    invert_mod_3: mod3::invert_on::<$p, { mod3::vectors($p) }>,
                    invert_mod_3_tightly: mod3::invert_on::<$p, { mod3::tight_vectors($p) }>,
                    short: short::short_on::<{ short::block_len($p) }>,
                };
                &TABLES
            };
        }
    };
}

ring!(Ring653, 653, 4621, OF_653[0 1 2 3 4 5 6]);
ring!(Ring761, 761, 4591, OF_761[0 1 2]);
ring!(Ring857, 857, 5167, OF_857[0 1 2]);
ring!(Ring953, 953, 6343, OF_953[0 1 2 3 4]);
ring!(Ring1013, 1013, 7177, OF_1013[0 1 2 3 4 5 6 7 8]);
ring!(Ring1277, 1277, 7879, OF_1277[0 1 2 3 4 5 6]);
