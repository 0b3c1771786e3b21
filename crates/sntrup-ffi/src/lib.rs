//! Streamlined NTRU Prime as a C library. `include/sntrup.h` states the contract, and
//! `scripts/packaging/install-c` installs it.
//!
//! Each parameter set has the four functions that "OpenSSLNTRU: Faster post-quantum TLS key
//! exchange" uses, and two that take the caller's generator. They keep no state between calls, so threads and `fork` need no care.

#![cfg_attr(all(feature = "standalone", panic = "abort"), no_std)]

mod buffer;
mod error;
mod exports;
mod operations;
mod random;
#[cfg(all(feature = "standalone", panic = "abort"))]
mod runtime;
#[cfg(test)]
mod tests;
