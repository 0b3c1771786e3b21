//! Choosing key-exchange groups by name.

use anyhow::{Result, anyhow};
use rustls::CommonState;
use rustls::crypto::aws_lc_rs::{self, kx_group};
use rustls::crypto::{CryptoProvider, SupportedKxGroup};
use rustls_sntrup::group_name;

/// A key-exchange group, as a provider lists it.
pub type Group = &'static dyn SupportedKxGroup;

static KNOWN: [Group; 12] = [
    rustls_sntrup::X25519_SNTRUP761,
    rustls_sntrup::X25519_SNTRUP857,
    rustls_sntrup::SNTRUP653,
    rustls_sntrup::SNTRUP761,
    rustls_sntrup::SNTRUP857,
    rustls_sntrup::SNTRUP953,
    rustls_sntrup::SNTRUP1013,
    rustls_sntrup::SNTRUP1277,
    kx_group::X25519MLKEM768,
    kx_group::X25519,
    kx_group::SECP256R1,
    kx_group::SECP384R1,
];

/// The group with this name, in any case.
pub fn parse(name: &str) -> Result<Group> {
    let name = match name.trim() {
        nist if nist.eq_ignore_ascii_case("P-256") => "secp256r1",
        nist if nist.eq_ignore_ascii_case("P-384") => "secp384r1",
        other => other,
    };
    let matches = |group: &Group| group_name(*group).eq_ignore_ascii_case(name);
    KNOWN
        .into_iter()
        .find(matches)
        .ok_or_else(|| anyhow!("the groups are {}", KNOWN.map(group_name).join(", ")))
}

/// A provider with exactly these groups, or the ready-made one if there are none.
pub fn provider(groups: &[Group]) -> CryptoProvider {
    match groups {
        [] => rustls_sntrup::provider(),
        _ => CryptoProvider {
            kx_groups: groups.to_vec(),
            ..aws_lc_rs::default_provider()
        },
    }
}

/// The name of a connection's group. A resumed TLS 1.2 session has none.
pub fn negotiated(connection: &CommonState) -> String {
    let group = connection.negotiated_key_exchange_group();
    group.map_or("none".into(), group_name)
}
