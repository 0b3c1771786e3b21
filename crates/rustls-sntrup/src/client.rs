//! Which key shares a client sends in its first flight.

use rustls::NamedGroup;
use rustls::client::{KeyShareSelection, KeyShareSelector};
use rustls::crypto::SupportedKxGroup;

use crate::group::is_sntrup;

/// For [`ClientConfig::kx_selector`](rustls::ClientConfig::kx_selector): sends an sntrup share, and
/// every share that rustls would have sent without sntrup.
///
/// rustls's own selector takes sntrup for a classical group and sends it in place of the classical
/// share, which costs a round trip with servers that want that one. This selector also sends
/// X25519, which a hybrid provides at no cost.
///
/// If the server chose a post-quantum group last time, only that share is sent. A classical choice
/// only adds to the shares. Otherwise a server that avoids retries would keep this client on a
/// classical group for ever, even after an upgrade.
///
/// Any group whose code point rustls does not know is taken to be sntrup.
pub static KEY_SHARES: &dyn KeyShareSelector = &SntrupAndDefaults;

#[derive(Debug)]
struct SntrupAndDefaults;

impl KeyShareSelector for SntrupAndDefaults {
    fn select_key_shares(
        &self,
        hint: Option<usize>,
        supported: &[&'static dyn SupportedKxGroup],
    ) -> KeyShareSelection {
        let names = || supported.iter().map(|group| group.name());
        if let Some(hint) = hint
            && names().nth(hint).is_some_and(is_post_quantum)
        {
            return KeyShareSelection::new().with(hint);
        }

        [
            names().position(is_sntrup),
            names().position(|name| name.post_quantum_secure()),
            names().position(|name| !is_post_quantum(name)),
            names().position(|name| name == NamedGroup::X25519),
            hint,
        ]
        .into_iter()
        .flatten()
        .fold(KeyShareSelection::new(), KeyShareSelection::with)
    }
}

fn is_post_quantum(name: NamedGroup) -> bool {
    is_sntrup(name) || name.post_quantum_secure()
}
