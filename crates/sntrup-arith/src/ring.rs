//! The six rings, and the storage that each one needs.

use core::fmt::Debug;

use crate::simd::{Aligned, Row};

/// The degree and modulus of one parameter set. This trait is sealed.
pub trait Ring: Layout + Copy + Debug + Send + Sync + 'static {
    /// The degree `p` of `x^p − x − 1`.
    const P: usize;
    /// The prime modulus `q`.
    const Q: i16;
}

/// What generic code needs to know of a ring, and users do not.
pub trait Layout {
    /// `⌈p/16⌉` rows: one polynomial.
    type Coefficients: Rows;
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
    ($name:ident, $p:literal, $q:literal) => {
        #[doc = concat!("The rings of sntrup", $p, ": `p` = ", $p, " and `q` = ", $q, ".")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name;

        impl Ring for $name {
            const P: usize = $p;
            const Q: i16 = $q;
        }

        impl Layout for $name {
            type Coefficients = Aligned<[Row; usize::div_ceil($p, 16)]>;
        }
    };
}

ring!(Ring653, 653, 4621);
ring!(Ring761, 761, 4591);
ring!(Ring857, 857, 5167);
ring!(Ring953, 953, 6343);
ring!(Ring1013, 1013, 7177);
ring!(Ring1277, 1277, 7879);
