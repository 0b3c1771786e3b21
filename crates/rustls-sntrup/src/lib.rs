//! Streamlined NTRU Prime key exchange for [`rustls`].
//!
//! Each static is a TLS 1.3 group. The client's share is a public key, the server's is a
//! ciphertext, and the secret is the 32-byte shared key. Clients draw one key per handshake from a
//! [`Pool`], which makes them in batches.
//!
//! ```
//! use rustls::crypto::{CryptoProvider, aws_lc_rs};
//!
//! let provider = CryptoProvider {
//!     kx_groups: vec![rustls_sntrup::SNTRUP761, aws_lc_rs::kx_group::X25519],
//!     ..aws_lc_rs::default_provider()
//! };
//! let config = rustls::ClientConfig::builder_with_provider(provider.into())
//!     .with_safe_default_protocol_versions()?
//!     .with_root_certificates(rustls::RootCertStore::empty())
//!     .with_no_client_auth();
//! # Ok::<(), rustls::Error>(())
//! ```
//!
//! The code points are private-use values, so both ends must agree on them. A rustls server ranks
//! groups that it does not know below ML-KEM, P-384, P-521 and X448, whatever their order: leave
//! those out of its list, or it will choose one of them when the client offers it.

mod group;

use rustls::crypto::SupportedKxGroup;
use sntrup_batch::Pool;
use sntrup_kem::{Sntrup653, Sntrup761, Sntrup857, Sntrup953, Sntrup1013, Sntrup1277};

use crate::group::Group;

/// sntrup653, at code point 0xFE60.
pub static SNTRUP653: &dyn SupportedKxGroup = &Group::new(0xFE60, &POOL_653);

/// sntrup761, at code point 0xFE00.
pub static SNTRUP761: &dyn SupportedKxGroup = &Group::new(0xFE00, &POOL_761);

/// sntrup857, at code point 0xFE01.
pub static SNTRUP857: &dyn SupportedKxGroup = &Group::new(0xFE01, &POOL_857);

/// sntrup953, at code point 0xFE63.
pub static SNTRUP953: &dyn SupportedKxGroup = &Group::new(0xFE63, &POOL_953);

/// sntrup1013, at code point 0xFE64.
pub static SNTRUP1013: &dyn SupportedKxGroup = &Group::new(0xFE64, &POOL_1013);

/// sntrup1277, at code point 0xFE65.
pub static SNTRUP1277: &dyn SupportedKxGroup = &Group::new(0xFE65, &POOL_1277);

// One static for each set, so that the linker drops those that a program does not name.
static POOL_653: Pool<Sntrup653> = Pool::new();
static POOL_761: Pool<Sntrup761> = Pool::new();
static POOL_857: Pool<Sntrup857> = Pool::new();
static POOL_953: Pool<Sntrup953> = Pool::new();
static POOL_1013: Pool<Sntrup1013> = Pool::new();
static POOL_1277: Pool<Sntrup1277> = Pool::new();
