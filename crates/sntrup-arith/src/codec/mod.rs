//! Kernels that move between bytes and polynomials.

pub(crate) mod radix;
#[cfg(test)]
mod tests;
pub(crate) mod trits;
