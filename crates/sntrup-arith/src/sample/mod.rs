//! Random bytes, and polynomials from them.

pub(crate) mod keystream;
pub(crate) mod short;
pub(crate) mod small;
pub(crate) mod uniform;
