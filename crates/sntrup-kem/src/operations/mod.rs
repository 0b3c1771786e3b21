//! The algorithms of the specification, each written once, for any multiplier.
//!
//! R/m is `(Z/m)[x]/(x^p − x − 1)`. A polynomial is *small* if its coefficients are −1, 0 and 1, and
//! *short* if exactly `w` of them are not zero. `H(t, m)` is half of SHA-512 of the byte `t` and `m`.
//!
//! Each operation is a method of its workspace, which holds every array that grows with `p`. Nothing
//! here wipes or sweeps. That is done once, by the caller that finds a place for the workspace.

pub(crate) mod decapsulation;
pub(crate) mod encapsulation;
pub(crate) mod encoding;
pub(crate) mod generation;
mod polynomials;
