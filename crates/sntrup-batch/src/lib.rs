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

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod batch;
mod error;
#[cfg(all(feature = "std", target_os = "linux"))]
mod huge_pages;
#[cfg(feature = "std")]
mod pool;

pub use batch::generate;
#[doc(hidden)]
pub use batch::generate_on;
pub use error::Error;
#[cfg(feature = "std")]
pub use pool::{Pool, PoolOptions, PoolStats, RefillGuard};
