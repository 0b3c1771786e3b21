//! Kernels that move between bytes and polynomials.

pub(crate) mod radix;
pub(crate) mod sort;
#[cfg(test)]
mod tests;
pub(crate) mod trits;
