//! The items that need one of rustls's crypto libraries, written once for both.

macro_rules! hybrids_and_providers {
    ($library:ident) => {
        use rustls::ProtocolVersion;
        use rustls::crypto::$library::{default_provider, kx_group::X25519};
        use rustls::crypto::{CryptoProvider, SupportedKxGroup};

        use crate::group::Group;
        use crate::pools;

        /// X25519 with sntrup761, at code point 0xFE71. This is the group to choose.
        pub static X25519_SNTRUP761: &dyn SupportedKxGroup =
            &Group::hybrid(0xFE71, X25519, &pools::SNTRUP761);

        /// X25519 with sntrup857, at code point 0xFE72.
        pub static X25519_SNTRUP857: &dyn SupportedKxGroup =
            &Group::hybrid(0xFE72, X25519, &pools::SNTRUP857);

        /// The library's default provider, with [`X25519_SNTRUP761`] ahead of its groups.
        ///
        /// Clients use it with [`KEY_SHARES`](crate::KEY_SHARES), and servers through
        /// [`ServerConfigs`](crate::ServerConfigs) or
        /// [`without_groups_above_sntrup`](crate::without_groups_above_sntrup).
        pub fn provider() -> CryptoProvider {
            let mut provider = default_provider();
            provider.kx_groups.insert(0, X25519_SNTRUP761);
            provider
        }

        /// A provider for TLS 1.3 with [`X25519_SNTRUP761`] and nothing else.
        ///
        /// Neither end needs any other set-up. A handshake with a peer that lacks the group fails,
        /// with [`rustls::Error::PeerIncompatible`] at the server and an alert at the client.
        pub fn strict_provider() -> CryptoProvider {
            let mut provider = default_provider();
            provider.kx_groups = vec![X25519_SNTRUP761];
            provider
                .cipher_suites
                .retain(|suite| suite.version().version == ProtocolVersion::TLSv1_3);
            provider
        }
    };
}

pub(crate) use hybrids_and_providers;
