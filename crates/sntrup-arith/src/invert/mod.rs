//! Inversion in both rings, and the test of whether an element of R/3 has an inverse.

pub(crate) mod divstep;
pub(crate) mod invertibility;
