//! The multipliers of "OpenSSLNTRU: Faster post-quantum TLS key exchange".

pub mod karatsuba;
pub mod ntt;
pub mod schonhage;
