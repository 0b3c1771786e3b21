//! Polynomials from random bytes.

pub(crate) mod short;
