//! Streamlined NTRU Prime key exchange for [`rustls`], in TLS 1.3 and QUIC.
//!
//! Build a client's configuration in [`client_config`], and a server's in [`server_config`]. Two
//! such ends agree on [`X25519_SNTRUP761`] in one round trip, and every other peer gets what it
//! got before.
//!
//! ```
//! # let roots = rustls::RootCertStore::empty();
//! let config = rustls_sntrup::client_config(rustls_sntrup::provider(), |provider| {
//!     rustls::ClientConfig::builder_with_provider(provider)
//!         .with_safe_default_protocol_versions()
//!         .map(|builder| builder.with_root_certificates(roots).with_no_client_auth())
//! })?;
//! # Ok::<(), rustls::Error>(())
//! ```
//!
//! Installing [`provider`] as the process's default is not enough.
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
//! A program on *ring* must turn the default features off. With both libraries enabled, rustls
//! cannot pick a default provider, and its `builder()` functions panic.
//!
//! With neither, the pure groups and [`Group::hybrid`] work with any provider.

mod client;
mod fips;
mod group;
#[cfg(any(feature = "aws-lc-rs", feature = "ring"))]
mod library;
pub mod pools;
mod server;

use rustls::crypto::SupportedKxGroup;
pub use {sntrup_batch, sntrup_kem};

#[cfg(feature = "aws-lc-rs")]
pub use crate::aws_lc_rs::{X25519_SNTRUP761, X25519_SNTRUP857, provider, strict_provider};
pub use crate::client::{KEY_SHARES, client_config};
pub use crate::group::{Group, group_name};
#[cfg(all(feature = "ring", not(feature = "aws-lc-rs")))]
pub use crate::ring::{X25519_SNTRUP761, X25519_SNTRUP857, provider, strict_provider};
pub use crate::server::{ServerConfigs, server_config, without_groups_above_sntrup};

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
pub static SNTRUP653: &dyn SupportedKxGroup = &Group::built_in(&pools::SNTRUP653);

/// sntrup761, at code point 0xFE00.
pub static SNTRUP761: &dyn SupportedKxGroup = &Group::built_in(&pools::SNTRUP761);

/// sntrup857, at code point 0xFE01.
pub static SNTRUP857: &dyn SupportedKxGroup = &Group::built_in(&pools::SNTRUP857);

/// sntrup953, at code point 0xFE63.
pub static SNTRUP953: &dyn SupportedKxGroup = &Group::built_in(&pools::SNTRUP953);

/// sntrup1013, at code point 0xFE64.
pub static SNTRUP1013: &dyn SupportedKxGroup = &Group::built_in(&pools::SNTRUP1013);

/// sntrup1277, at code point 0xFE65.
pub static SNTRUP1277: &dyn SupportedKxGroup = &Group::built_in(&pools::SNTRUP1277);
