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
            &Group::built_in_hybrid(X25519, &pools::SNTRUP761);

        /// X25519 with sntrup857, at code point 0xFE72.
        pub static X25519_SNTRUP857: &dyn SupportedKxGroup =
            &Group::built_in_hybrid(X25519, &pools::SNTRUP857);

        /// The library's default provider, with [`X25519_SNTRUP761`] ahead of its groups.
        ///
        /// Give it to [`client_config`](crate::client_config) or
        /// [`server_config`](crate::server_config).
        ///
        /// **`provider().install_default()` alone does not give sntrup**, even at both ends. A
        /// rustls server ranks other groups higher, so they settle on ML-KEM, or on P-384 if
        /// either is on *ring*. The client also sends an sntrup share in place of its classical
        /// one, so a server without ML-KEM now needs a second round trip. Leave the process's
        /// default as it is.
        pub fn provider() -> CryptoProvider {
            let mut provider = default_provider();
            provider.kx_groups.insert(0, X25519_SNTRUP761);
            provider
        }

        /// A provider for TLS 1.3 with [`X25519_SNTRUP761`] and nothing else.
        ///
        /// Neither end needs any other set-up. A handshake with a peer that lacks the group fails,
        /// with [`rustls::Error::PeerIncompatible`] at the server and an alert at the client: that is
        /// `handshake_failure`, or `protocol_version` if the peer is limited to TLS 1.2.
        ///
        /// Pass it to `builder_with_provider`. As the process's default it would bind only the
        /// libraries that ask for the default, which quinn's `with_single_cert` and
        /// `with_root_certificates` do not.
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
