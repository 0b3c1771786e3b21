//! The portable back end's products and inversions in R/q, in plain loops.
//!
//! The vectors' multiplier keeps every operand at twice its size and needs kilobytes of tables, which
//! a small device cannot spare. These kernels keep coefficients, and spend most of their time on dot
//! products. A compiler keeps the loops rolled when asked for size, and vectorises them when asked for
//! speed. It does that well only with constants, so they are compiled for each ring.
//!
//! Every stored value is centred, unless a kernel says otherwise. Arithmetic wraps explicitly,
//! because an overflow check would branch on secrets. `proof/plain.rs` shows that nothing overflows.

pub(crate) mod divstep;
pub(crate) mod euclid;
pub(crate) mod field;
pub(crate) mod inner;
pub(crate) mod product;
pub(crate) mod series;
