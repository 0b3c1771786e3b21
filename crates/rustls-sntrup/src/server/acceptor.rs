//! Choosing sntrup by leaving out the groups that rustls ranks above it.

use std::sync::Arc;

use rustls::crypto::{CryptoProvider, SupportedKxGroup};
use rustls::server::ClientHello;
use rustls::{NamedGroup, ServerConfig};

use super::requested_sntrup;
use crate::fips::keep_strict;
use crate::group::{is_post_quantum, is_sntrup};

/// Two configurations for one listener: one that chooses sntrup, for the clients that ask for it,
/// and one that serves everybody else as before.
///
/// [`server_config`](crate::server_config) does the same with one configuration. This type needs an
/// acceptor instead, and does not depend on the order of rustls's calls. It does follow rustls's
/// private ranking of groups. A release that ranked one more above sntrup would choose that one.
///
/// Read the ClientHello with rustls's [`Acceptor`](rustls::server::Acceptor), or tokio-rustls's
/// `LazyConfigAcceptor`, and continue with the configuration that [`select`](Self::select) returns.
/// The second gives a `StartHandshake`: pass its `client_hello` to `select`, and the result to its
/// `into_stream`.
///
/// ```
/// use rustls::ServerConfig;
/// use rustls_sntrup::ServerConfigs;
/// # let identity = rcgen::generate_simple_self_signed(["localhost".into()])?;
/// # let chain = vec![identity.cert.der().clone()];
/// # let key = rustls::pki_types::PrivateKeyDer::try_from(identity.signing_key.serialize_der())?;
///
/// let configs = ServerConfigs::new(rustls_sntrup::provider(), |provider| {
///     ServerConfig::builder_with_provider(provider)
///         .with_safe_default_protocol_versions()?
///         .with_no_client_auth()
///         .with_single_cert(chain.clone(), key.clone_key())
/// })?;
///
/// let start = |accepted: rustls::server::Accepted| {
///     let config = configs.select(&accepted.client_hello());
///     accepted.into_connection(config)
/// };
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ServerConfigs {
    sntrup: Arc<ServerConfig>,
    general: Arc<ServerConfig>,
}

impl ServerConfigs {
    /// Calls `build` twice: with `provider`, and with what [`without_groups_above_sntrup`] leaves
    /// of it.
    ///
    /// `provider` needs an sntrup group, or no client gets one. Both configurations should allow
    /// TLS 1.3 and be alike in all else, since the client decides which one it gets.
    ///
    /// # Errors
    ///
    /// Whatever `build` returns.
    pub fn new<E>(
        provider: CryptoProvider,
        mut build: impl FnMut(Arc<CryptoProvider>) -> Result<ServerConfig, E>,
    ) -> Result<Self, E> {
        let narrowed = without_groups_above_sntrup(provider.clone());
        let mut build = |provider: CryptoProvider| {
            let mut config = build(provider.into())?;
            keep_strict!(config);
            Ok(config.into())
        };
        Ok(Self {
            general: build(provider)?,
            sntrup: build(narrowed)?,
        })
    }

    /// The configuration for this client. It gets sntrup if, of the groups that both ends have, it
    /// lists an sntrup group first.
    pub fn select(&self, hello: &ClientHello<'_>) -> Arc<ServerConfig> {
        match requested_sntrup(self.general.crypto_provider(), hello) {
            Some(_) => Arc::clone(&self.sntrup),
            None => Arc::clone(&self.general),
        }
    }
}

/// Removes the groups that a rustls server would choose over sntrup: those with ML-KEM, and P-384,
/// P-521 and X448. A provider that has no sntrup group is returned as it is.
///
/// **Clients without sntrup then lose ML-KEM.** They get X25519 or P-256, which may also take them
/// another round trip. If the result is installed as the process's default, the program's outgoing
/// connections lose it too. Use [`server_config`](crate::server_config), which has neither drawback.
///
/// ```
/// let provider = rustls_sntrup::without_groups_above_sntrup(rustls_sntrup::provider());
/// let builder = rustls::ServerConfig::builder_with_provider(provider.into());
/// ```
#[must_use]
pub fn without_groups_above_sntrup(mut provider: CryptoProvider) -> CryptoProvider {
    let groups = &mut provider.kx_groups;
    if groups.iter().any(|&group| is_sntrup(group)) {
        groups.retain(|&group| is_sntrup(group) || !outranks_sntrup(group));
    }
    provider
}

/// Follows `NamedGroup::rank`, which is private to rustls.
fn outranks_sntrup(group: &dyn SupportedKxGroup) -> bool {
    use NamedGroup::{X448, secp384r1, secp521r1};
    is_post_quantum(group) || matches!(group.name(), secp384r1 | secp521r1 | X448)
}
