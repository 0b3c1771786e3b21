//! Streamlined NTRU Prime key exchange for [`rustls`], in TLS 1.3 and QUIC.
//!
//! A client changes two lines. It then offers [`X25519_SNTRUP761`] ahead of all that it offered
//! before:
//!
//! ```
//! # let roots = rustls::RootCertStore::empty();
//! let mut config = rustls::ClientConfig::builder_with_provider(rustls_sntrup::provider().into())
//!     .with_safe_default_protocol_versions()?
//!     .with_root_certificates(roots)
//!     .with_no_client_auth();
//! config.kx_selector = rustls_sntrup::KEY_SHARES;
//! # Ok::<(), rustls::Error>(())
//! ```
//!
//! A server needs more than the provider, because rustls ranks groups that it does not know below
//! ML-KEM and P-384, whatever their order. [`ServerConfigs`] gives sntrup to the clients that ask
//! for it and changes nothing for the others. [`without_groups_above_sntrup`] is for servers that
//! can have only one configuration.
//!
//! # Groups
//!
//! Each static is a group for [`CryptoProvider::kx_groups`](rustls::crypto::CryptoProvider). The
//! code points are private-use values, so both ends must agree on them; [`Group`] takes others.
//! Clients draw one key per handshake from a [pool](pools), which makes them in batches.
//!
//! # Features
//!
//! - `aws-lc-rs` (default) and `ring`: the hybrid groups and the providers, in a module named for
//!   that library. The crate's root re-exports those on `aws-lc-rs`, or failing that on `ring`.
//!
//! With neither, the pure groups and [`Group::hybrid`] work with any provider.

mod client;
mod group;
#[cfg(any(feature = "aws-lc-rs", feature = "ring"))]
mod library;
pub mod pools;
mod server;

use rustls::crypto::SupportedKxGroup;
pub use {sntrup_batch, sntrup_kem};

#[cfg(feature = "aws-lc-rs")]
pub use crate::aws_lc_rs::{X25519_SNTRUP761, X25519_SNTRUP857, provider, strict_provider};
pub use crate::client::KEY_SHARES;
pub use crate::group::{Group, group_name};
#[cfg(all(feature = "ring", not(feature = "aws-lc-rs")))]
pub use crate::ring::{X25519_SNTRUP761, X25519_SNTRUP857, provider, strict_provider};
pub use crate::server::{ServerConfigs, without_groups_above_sntrup};

/// The hybrid groups and the providers, on aws-lc-rs.
#[cfg(feature = "aws-lc-rs")]
pub mod aws_lc_rs {
    crate::library::hybrids_and_providers!(aws_lc_rs);
}

/// The hybrid groups and the providers, on *ring*, which has no ML-KEM.
#[cfg(feature = "ring")]
// rustls deprecates this provider for having no post-quantum group, which is what we add.
#[allow(deprecated)]
pub mod ring {
    crate::library::hybrids_and_providers!(ring);
}

/// sntrup653, at code point 0xFE60.
pub static SNTRUP653: &dyn SupportedKxGroup = &Group::pure(0xFE60, &pools::SNTRUP653);

/// sntrup761, at code point 0xFE00.
pub static SNTRUP761: &dyn SupportedKxGroup = &Group::pure(0xFE00, &pools::SNTRUP761);

/// sntrup857, at code point 0xFE01.
pub static SNTRUP857: &dyn SupportedKxGroup = &Group::pure(0xFE01, &pools::SNTRUP857);

/// sntrup953, at code point 0xFE63.
pub static SNTRUP953: &dyn SupportedKxGroup = &Group::pure(0xFE63, &pools::SNTRUP953);

/// sntrup1013, at code point 0xFE64.
pub static SNTRUP1013: &dyn SupportedKxGroup = &Group::pure(0xFE64, &pools::SNTRUP1013);

/// sntrup1277, at code point 0xFE65.
pub static SNTRUP1277: &dyn SupportedKxGroup = &Group::pure(0xFE65, &pools::SNTRUP1277);
