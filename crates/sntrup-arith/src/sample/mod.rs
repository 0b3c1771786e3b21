//! Polynomials from random bytes.

pub(crate) mod short;
pub(crate) mod small;
