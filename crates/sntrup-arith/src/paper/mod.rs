//! The multipliers of "OpenSSLNTRU: Faster post-quantum TLS key exchange".

pub mod karatsuba;
#[cfg(feature = "paper")]
pub(crate) mod multiplier;
pub mod ntt;
pub mod schonhage;
