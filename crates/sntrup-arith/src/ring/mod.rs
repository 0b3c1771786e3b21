//! The six rings: their constants, their elements, and the steps that compute with those.
//!
//! The kernels build on [`modulus`] and [`trinomial`]. The other files build on the kernels, in the
//! order [`tables`], [`element`], [`multiplier`], [`arithmetic`], [`methods`].

pub(crate) mod arithmetic;
pub(crate) mod element;
mod methods;
pub(crate) mod modulus;
pub(crate) mod multiplier;
pub(crate) mod tables;
pub(crate) mod trinomial;
