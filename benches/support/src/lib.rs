//! What the benchmarks measure with. The checks of wiping and stack use it too.

pub mod baselines;
pub mod fibre;
pub mod measure;
