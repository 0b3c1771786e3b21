//! Streamlined NTRU Prime as a C library. `include/sntrup.h` states the contract, and
//! `scripts/packaging/install-c` installs it.
//!
//! Each parameter set has the four functions that "OpenSSLNTRU: Faster post-quantum TLS key
//! exchange" uses. They keep no state between calls, so threads and `fork` need no care.

mod buffer;
mod error;
mod exports;
mod operations;
#[cfg(test)]
mod tests;
