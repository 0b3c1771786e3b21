//! Streamlined NTRU Prime keys, several times faster in batches.
//!
//! Most of a key's cost is two inversions. [`generate`] shares them across a batch, as in
//! "OpenSSLNTRU: Faster post-quantum TLS key exchange". The keys are independent, and the same as
//! would be made one at a time.
//!
//! # Features
//!
//! - `std` (default): `Pool`, which hands out batch-made keys one at a time. Without it the crate
//!   needs only an allocator.
//! - `paper`: the module `paper`, which makes keys on the paper's own multipliers.

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod batch;
mod error;
#[cfg(feature = "paper")]
pub mod paper;
#[cfg(feature = "std")]
mod pool;

pub use batch::generate;
pub use error::Error;
#[cfg(feature = "std")]
pub use pool::{Pool, PoolOptions, PoolStats, RefillGuard};

/// For tests and benchmarks. Not part of the public API: anything here may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::batch::generate_on;
}
