//! The six rings, with the storage and the tables that each one needs.

use core::fmt::Debug;

use crate::codec::radix::Radix;
use crate::invert::divstep::{mod3, modq};
use crate::invert::invertibility::{Series, factors, series_len};
use crate::multiply::plan::{Plan, cosets_for};
use crate::sample::short as sort;
use crate::simd::{Aligned, Row};
use crate::{Backend, entry};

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
    /// `⌈p/16⌉` rows: one polynomial.
    type Coefficients: Rows;
    /// One row for each of the multiplier's points.
    type Spectrum: Rows;
    /// Two rows for each point, one more for each point's product, and a spare row.
    type Multiplication: Rows;
    /// The scratch space of an inversion in R/q.
    type Inversion: Rows;
    /// The ring's constants.
    const TABLES: &'static Tables;
}

/// A ring's constants, and its instances of the kernels whose shape depends on `p`.
///
/// A program links only the tables of the rings that it names.
#[expect(missing_debug_implementations, reason = "not reachable from outside")]
pub struct Tables {
    pub(crate) plan: Plan,
    pub(crate) inversion: modq::Tables,
    pub(crate) series: &'static [&'static Series],
    pub(crate) exact: Radix,
    pub(crate) rounded: Radix,
    pub(crate) invert_mod_3: fn(Backend, &[i16], &mut [i16]) -> i16,
    pub(crate) short: fn(Backend, &[u8], usize, &mut [u8]),
}

const fn points(p: usize) -> usize {
    6 * cosets_for(2 * p - 1)
}

/// An aligned array of rows, whose length generic code cannot name.
pub trait Rows: Clone + Send + Sync + Unpin + 'static {
    /// All lanes zero.
    const ZERO: Self;
    /// The rows.
    fn rows(&self) -> &[Row];
    /// The rows.
    fn rows_mut(&mut self) -> &mut [Row];
}

impl<const N: usize> Rows for Aligned<[Row; N]> {
    const ZERO: Self = Aligned([[0; 16]; N]);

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
            type Coefficients = Aligned<[Row; usize::div_ceil($p, 16)]>;
            type Spectrum = Aligned<[Row; points($p)]>;
            type Multiplication = Aligned<[Row; 3 * points($p) + 1]>;
            type Inversion = Aligned<[Row; modq::scratch_rows($p)]>;

            const TABLES: &'static Tables = {
                static TABLES: Tables = Tables {
                    plan: Plan::new($p, $q),
                    inversion: modq::Tables::new($p, $q),
                    series: {
                        assert!([$($i),*].len() == factors::$factors.len());
                        &[$(&Series::<[i16; series_len($p)]>::new(factors::$factors[$i])),*]
                    },
                    exact: Radix::new($p, $q, 1),
                    rounded: Radix::new($p, $q, 3),
                    invert_mod_3: entry::invert_mod_3::<{ mod3::vectors($p) }>,
                    short: entry::short::<{ sort::block_len($p) }>,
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
