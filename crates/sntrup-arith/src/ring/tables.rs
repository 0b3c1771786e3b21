//! The six rings, with the storage and the tables that each one needs.

use core::fmt::Debug;

use super::trinomial::{Reduction, rows};
use crate::codec::radix::{self, Radix};
use crate::invert::divstep::{mod3, modq};
use crate::invert::invertibility::{Series, factors, series_len};
use crate::multiply::plan::Plan;
use crate::multiply::product;
use crate::paper::{
    karatsuba::product as karatsuba, ntt::product as ntt, schonhage::product as schonhage,
};
use crate::plain;
use crate::sample::short;
use crate::secret::zeroed::Zeroed;
use crate::sha512;
use crate::simd::backend::{Backend, Vectors};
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
///
/// Its functions are the ring's instances of the kernels whose shape depends on it. They are not
/// generic, so they are compiled in this crate. A program links only the items that it reaches.
#[doc(hidden)]
pub trait Layout {
    /// One polynomial.
    type Coefficients: Rows;
    /// One operand of the default multiplier.
    type OperandRows: Rows;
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

    /// The constants of the vectors' multiplier.
    const PLAN: &'static Plan;
    /// One for each factor of `x^p − x − 1` modulo 3.
    const SERIES: &'static [&'static Series];
    /// The encoding of an element.
    const EXACT: &'static Radix;
    /// That of a rounded one.
    const ROUNDED: &'static Radix;

    /// `mod3::invert`, in the full form.
    fn invert_mod_3(backend: Backend, poly: &mut [i16], scratch: &mut [Row]) -> Option<i16>;
    /// In the tight form.
    fn invert_mod_3_tightly(backend: Backend, poly: &mut [i16], scratch: &mut [Row])
    -> Option<i16>;
    /// `short::short`.
    fn short(
        backend: Backend,
        random: &mut [u8],
        weight: usize,
        scratch: &mut [Row],
        out: &mut [u8],
    );
    /// `plain::product::load`.
    fn plain_load(poly: &[Row], scratch: &mut [Row]);
    /// `plain::product::save`.
    fn plain_save(scratch: &[Row], operand: &mut [Row]);
    /// `plain::product::multiply`.
    fn plain_multiply(scratch: &mut [Row], operand: &[Row], reduction: Reduction, out: &mut [Row]);
    /// `plain::divstep::invert`.
    fn plain_invert(input: &[Row], scratch: &mut [Row], out: &mut [Row]);
    /// `plain::euclid::invert`.
    fn plain_invert_public(input: &[Row], scratch: &mut [Row], out: &mut [Row]);
}

/// Rows that only vector back ends need.
const fn for_vectors(rows: usize) -> usize {
    if Vectors::ARE_BUILT { rows } else { 0 }
}

const fn operand_rows(p: usize) -> usize {
    largest([
        plain::product::operand_rows(p),
        for_vectors(product::points(p)),
    ])
}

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
        plain::product::scratch_rows(p),
        for_vectors(window + product::scratch_rows(p)),
    ])
}

const fn inversion_rows(p: usize) -> usize {
    largest([
        product_rows(p),
        plain::divstep::scratch_rows(p),
        plain::euclid::scratch_rows(p),
        for_vectors(modq::scratch_rows(p)),
    ])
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

/// A reference to a static. A constant's value would be copied into each crate that uses it.
macro_rules! one_copy {
    ($type:ty = $value:expr) => {{
        static VALUE: $type = $value;
        &VALUE
    }};
}

/// Defines functions that pass their arguments on.
macro_rules! instances {
    ($($name:ident($($arg:ident: $type:ty),*) $(-> $output:ty)? = $kernel:expr;)*) => {$(
        #[inline(never)]
        fn $name($($arg: $type),*) $(-> $output)? {
            $kernel($($arg),*)
        }
    )*};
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
            type OperandRows = Aligned<[Row; operand_rows($p)]>;
            type LightRows = Aligned<[Row; light_rows($p)]>;
            type ProductRows = Aligned<[Row; product_rows($p)]>;
            type InversionRows = Aligned<[Row; inversion_rows($p)]>;
            type KaratsubaRows = Aligned<[Row; karatsuba_rows($p)]>;
            type SchonhageRows = Aligned<[Row; schonhage::scratch_rows($p)]>;
            type NttRows = Aligned<[Row; ntt::scratch_rows($p)]>;
            #[cfg(feature = "paper")]
            type PaperRows = Aligned<[Row; paper_rows($p)]>;

            const PLAN: &'static Plan = one_copy!(Plan = Plan::new($p, $q));
            const SERIES: &'static [&'static Series] = *one_copy!(&[&Series] = {
                assert!([$($i),*].len() == factors::$factors.len());
                &[$(&Series::<[Row; series_len($p)]>::new(factors::$factors[$i])),*]
            });
            const EXACT: &'static Radix = one_copy!(Radix = Radix::new($p, $q, 1));
            const ROUNDED: &'static Radix = one_copy!(Radix = Radix::new($p, $q, 3));

            instances! {
                invert_mod_3(backend: Backend, poly: &mut [i16], scratch: &mut [Row]) -> Option<i16> =
                    mod3::invert_on::<$p, { mod3::vectors($p) }>;
                invert_mod_3_tightly(backend: Backend, poly: &mut [i16], scratch: &mut [Row]) -> Option<i16> =
                    mod3::invert_on::<$p, { mod3::tight_vectors($p) }>;
                short(backend: Backend, random: &mut [u8], weight: usize, scratch: &mut [Row], out: &mut [u8]) =
                    short::short_on::<{ short::block_len($p) }>;
                plain_load(poly: &[Row], scratch: &mut [Row]) = plain::product::load::<$p, $q>;
                plain_save(scratch: &[Row], operand: &mut [Row]) = plain::product::save::<$p, $q>;
                plain_multiply(scratch: &mut [Row], operand: &[Row], reduction: Reduction, out: &mut [Row]) =
                    plain::product::multiply::<$p, $q, { plain::product::block_len($p) }>;
                plain_invert(input: &[Row], scratch: &mut [Row], out: &mut [Row]) =
                    plain::divstep::invert::<$p, $q>;
                plain_invert_public(input: &[Row], scratch: &mut [Row], out: &mut [Row]) =
                    plain::euclid::invert::<$p, $q>;
            }
        }
    };
}

ring!(Ring653, 653, 4621, OF_653[0 1 2 3 4 5 6]);
ring!(Ring761, 761, 4591, OF_761[0 1 2]);
ring!(Ring857, 857, 5167, OF_857[0 1 2]);
ring!(Ring953, 953, 6343, OF_953[0 1 2 3 4]);
ring!(Ring1013, 1013, 7177, OF_1013[0 1 2 3 4 5 6 7 8]);
ring!(Ring1277, 1277, 7879, OF_1277[0 1 2 3 4 5 6]);
