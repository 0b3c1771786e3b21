//! The six rings: their constants, their elements, and the steps that compute with those.

pub(crate) mod element;
pub(crate) mod modulus;
pub(crate) mod tables;
pub(crate) mod trinomial;
