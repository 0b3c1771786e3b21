//! Kernels that move between bytes and polynomials.

pub(crate) mod radix;
pub(crate) mod trits;
