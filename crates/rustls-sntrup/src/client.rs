//! Which key shares a client sends in its first flight.

use std::sync::Arc;

use rustls::client::{KeyShareSelection, KeyShareSelector};
use rustls::crypto::{CryptoProvider, SupportedKxGroup};
use rustls::{ClientConfig, NamedGroup};

use crate::fips::keep_strict;
use crate::group::{is_post_quantum, is_sntrup};

/// A client's configuration that sends an sntrup share, and all the shares that rustls would send
/// without sntrup. So other servers choose as they did before, in as many round trips.
///
/// `build` is called once, with `provider`, whose first group should be sntrup. The
/// configuration's `kx_selector` is then replaced. If it has no sntrup group, a warning goes to the
/// `log` crate.
///
/// ```
/// use rustls::ClientConfig;
/// # let roots = rustls::RootCertStore::empty();
///
/// let mut config = rustls_sntrup::client_config(rustls_sntrup::provider(), |provider| {
///     ClientConfig::builder_with_provider(provider)
///         .with_safe_default_protocol_versions()
///         .map(|builder| builder.with_root_certificates(roots).with_no_client_auth())
/// })?;
/// config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
/// # Ok::<(), rustls::Error>(())
/// ```
///
/// # Errors
///
/// Whatever `build` returns.
pub fn client_config<E>(
    provider: CryptoProvider,
    build: impl FnOnce(Arc<CryptoProvider>) -> Result<ClientConfig, E>,
) -> Result<ClientConfig, E> {
    let mut config = build(provider.into())?;
    config.kx_selector = &SntrupAndStock;
    keep_strict!(config);
    if !config
        .crypto_provider()
        .kx_groups
        .iter()
        .any(|&group| is_sntrup(group))
    {
        log::warn!("this client will not offer sntrup: its provider has no sntrup group");
    }
    Ok(config)
}

/// For [`ClientConfig::kx_selector`]: makes fewer keys than [`client_config`] does for servers that
/// it has met before, at the risk of a round trip.
///
/// A first connection sends an sntrup share, every share that rustls would have sent without
/// sntrup, and X25519, which a hybrid provides at no cost. If the server chose a post-quantum group
/// last time, only that share is sent, so a server that gains or loses sntrup causes one retry. A
/// classical choice only adds to the shares. Otherwise a server that avoids retries would keep this
/// client on a classical group for ever, even after an upgrade.
pub static KEY_SHARES: &dyn KeyShareSelector = &Frugal;

type Groups<'a> = &'a [&'static dyn SupportedKxGroup];

#[derive(Debug)]
struct SntrupAndStock;

impl KeyShareSelector for SntrupAndStock {
    fn select_key_shares(&self, hint: Option<usize>, groups: Groups<'_>) -> KeyShareSelection {
        let sntrup = groups.iter().position(|&group| is_sntrup(group));
        let [post_quantum, classical] = stock_shares(groups);
        match hint {
            Some(hint) if !is_sntrup_at(hint, groups) => select([sntrup, Some(hint)]),
            // The same name may next lead to a server without sntrup, as during a roll-out.
            _ => select([hint.or(sntrup), post_quantum, classical]),
        }
    }
}

#[derive(Debug)]
struct Frugal;

impl KeyShareSelector for Frugal {
    fn select_key_shares(&self, hint: Option<usize>, groups: Groups<'_>) -> KeyShareSelection {
        let last = hint.and_then(|at| groups.get(at));
        if last.is_some_and(|&group| is_post_quantum(group)) {
            return select([hint]);
        }

        let sntrup = groups.iter().position(|&group| is_sntrup(group));
        let [post_quantum, classical] = stock_shares(groups);
        let x25519 = groups
            .iter()
            .position(|group| group.name() == NamedGroup::X25519);
        select([sntrup, post_quantum, classical, x25519, hint])
    }
}

/// The two groups that rustls picks when it has no hint: one that it takes for post-quantum, and one
/// that it does not. Its own selector would pick sntrup as the second.
fn stock_shares(groups: Groups<'_>) -> [Option<usize>; 2] {
    [true, false].map(|post_quantum| {
        let mut groups = groups.iter();
        groups.position(|&g| !is_sntrup(g) && g.name().post_quantum_secure() == post_quantum)
    })
}

fn is_sntrup_at(index: usize, groups: Groups<'_>) -> bool {
    groups.get(index).is_some_and(|&group| is_sntrup(group))
}

fn select(indices: impl IntoIterator<Item = Option<usize>>) -> KeyShareSelection {
    let indices = indices.into_iter().flatten();
    indices.fold(KeyShareSelection::new(), KeyShareSelection::with)
}
