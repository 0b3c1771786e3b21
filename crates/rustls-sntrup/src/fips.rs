//! Keeping what rustls asks of a FIPS provider's peers.
//!
//! rustls requires the extended master secret in TLS 1.2 if the whole provider is approved. With an
//! sntrup group it no longer is, and that must not let more peers in.

use rustls::crypto::CryptoProvider;

use crate::group::is_sntrup;

/// Whether `provider` would be approved without its sntrup groups.
pub(crate) fn is_approved_but_for_sntrup(provider: &CryptoProvider) -> bool {
    let mut stock = provider.clone();
    stock.kx_groups.retain(|&group| !is_sntrup(group));
    stock.fips()
}

/// Sets the `require_ems` of a configuration whose provider is approved but for sntrup.
///
/// That field exists only if the program turns on rustls's `tls12`, which is not ours to turn on and
/// which no `cfg` here can see. So the type that is assigned to depends on rustls's list of versions.
macro_rules! keep_strict {
    ($config:expr) => {{
        use $crate::fips::{HasTls12, NoConfig, is_approved_but_for_sntrup};
        let provider = $config.crypto_provider();
        if is_approved_but_for_sntrup(provider) && !provider.fips() {
            let tls12 = HasTls12::<{ rustls::ALL_VERSIONS.len() > 1 }>;
            tls12
                .choose(&mut $config, &mut NoConfig::default())
                .require_ems = true;
        }
    }};
}

pub(crate) use keep_strict;

pub(crate) struct HasTls12<const YES: bool>;

#[derive(Default)]
#[allow(dead_code, reason = "nothing reads it")]
pub(crate) struct NoConfig {
    pub(crate) require_ems: bool,
}

#[allow(dead_code, reason = "a build uses one of the two")]
impl HasTls12<true> {
    pub(crate) fn choose<'a, C>(self, config: &'a mut C, _: &mut NoConfig) -> &'a mut C {
        config
    }
}

#[allow(dead_code, reason = "a build uses one of the two")]
impl HasTls12<false> {
    pub(crate) fn choose<'a, C>(self, _: &mut C, nothing: &'a mut NoConfig) -> &'a mut NoConfig {
        nothing
    }
}
