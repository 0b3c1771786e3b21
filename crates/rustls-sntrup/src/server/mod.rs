//! Getting a server to choose sntrup, although rustls ranks other groups above it.

mod acceptor;
mod gates;
mod rehearsal;
mod resolver;

use std::ptr;
use std::sync::Arc;

use rustls::crypto::CryptoProvider;
use rustls::server::ClientHello;
use rustls::{NamedGroup, ServerConfig};

pub use self::acceptor::{ServerConfigs, without_groups_above_sntrup};
use crate::fips::keep_strict;
use crate::group::is_sntrup;

/// A server's configuration that gives sntrup to the clients that ask for it, and serves all others
/// exactly as `provider` would.
///
/// A client asks by listing an sntrup group first among the groups that both ends have. `build` is
/// called once, and must use the provider that it is given, unchanged. The result fits wherever a
/// `ServerConfig` is taken, QUIC included.
///
/// ```
/// use rustls::ServerConfig;
/// # let identity = rcgen::generate_simple_self_signed(["localhost".into()])?;
/// # let chain = vec![identity.cert.der().clone()];
/// # let key = rustls::pki_types::PrivateKeyDer::try_from(identity.signing_key.serialize_der())?;
///
/// let mut config = rustls_sntrup::server_config(rustls_sntrup::provider(), |provider| {
///     ServerConfig::builder_with_provider(provider)
///         .with_safe_default_protocol_versions()?
///         .with_no_client_auth()
///         .with_single_cert(chain, key)
/// })?;
/// config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # The certificate resolver
///
/// rustls ranks groups that it does not know below ML-KEM and P-384. So this wraps the
/// configuration's `cert_resolver`, which sees each ClientHello just before rustls chooses a group.
/// If the client asks for sntrup, all of `provider`'s other groups are out of reach for that one
/// choice. It is all or none, so a mistake could fail a handshake, but not pick a weaker one.
/// Nothing carries over from an abandoned handshake, or between configurations on one thread.
///
/// **Set your resolver inside `build`.** If you replace it later, or cache its keys in another, the
/// server chooses as stock rustls does, and that is rarely sntrup.
///
/// **To add a group, call this again.** A configuration that you put together from this one's
/// resolver and a copy of its provider would keep the new group within reach while ML-KEM is not.
///
/// rustls does not promise that order of calls, so each call of this function rehearses it on a
/// handshake in memory. If the rehearsal fails, if `build` changes the groups, or if `provider` has
/// no sntrup group, the server also chooses as stock rustls does, and a warning goes to the `log`
/// crate.
///
/// # Errors
///
/// Whatever `build` returns.
pub fn server_config<E>(
    provider: CryptoProvider,
    build: impl FnOnce(Arc<CryptoProvider>) -> Result<ServerConfig, E>,
) -> Result<ServerConfig, E> {
    let gated = Arc::new(gates::fit(&provider));
    let rehearsed = rehearsal::run(&provider, &gated);
    let mut config = build(rehearsed.map_or_else(|_| provider.into(), |()| Arc::clone(&gated)))?;
    keep_strict!(config);

    config.cert_resolver = resolver::unwrap(config.cert_resolver);
    match rehearsed.and_then(|()| check_gates(config.crypto_provider(), &gated)) {
        Ok(()) => config.cert_resolver = resolver::wrap(config.cert_resolver, gated),
        Err(reason) => log::warn!("this server will not prefer sntrup: {reason}"),
    }
    Ok(config)
}

/// A group that was added would have no gate, and could win while the others are closed.
fn check_gates(built: &CryptoProvider, gated: &CryptoProvider) -> Result<(), &'static str> {
    let mut groups = built.kx_groups.iter().zip(&gated.kx_groups);
    let are_same = built.kx_groups.len() == gated.kx_groups.len()
        && groups.all(|(&a, &b)| ptr::eq(a, b))
        && ptr::eq(built.secure_random, gated.secure_random);
    are_same
        .then_some(())
        .ok_or("`build` did not use its provider as given")
}

/// The client's first choice among `provider`'s groups, if that is sntrup.
fn requested_sntrup(provider: &CryptoProvider, hello: &ClientHello<'_>) -> Option<NamedGroup> {
    let ours = |&name| provider.kx_groups.iter().find(|group| group.name() == name);
    let first = hello.named_groups()?.iter().find_map(ours)?;
    is_sntrup(*first).then(|| first.name())
}
