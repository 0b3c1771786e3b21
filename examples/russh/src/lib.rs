//! What the programs have in common.

use anyhow::ensure;
use russh::keys::{PublicKey, PublicKeyOrCertificate};
use russh::{Names, Preferred, client, kex};

/// Both names of the method.
const METHODS: [kex::Name; 2] = [
    kex::SNTRUP761X25519_SHA512,
    kex::SNTRUP761X25519_SHA512_OPENSSH,
];

/// russh's own choices, with sntrup761 first.
pub fn preferred() -> Preferred {
    let mut preferred = Preferred::default();
    (preferred.kex.to_mut()).sort_by_key(|method| !METHODS.contains(method));
    preferred
}

/// A client that trusts one host key, and goes on only after an exchange with sntrup761.
pub struct Client {
    pub host_key: PublicKey,
}

impl client::Handler for Client {
    type Error = anyhow::Error;

    async fn check_server_key(&mut self, key: &PublicKeyOrCertificate) -> anyhow::Result<bool> {
        Ok(
            matches!(key, PublicKeyOrCertificate::PublicKey { key, .. } if key.key_data() == self.host_key.key_data()),
        )
    }

    async fn kex_done(
        &mut self,
        _: Option<&[u8]>,
        names: &Names,
        _: &mut client::Session,
    ) -> anyhow::Result<()> {
        let method = names.kex.as_ref();
        ensure!(
            METHODS.contains(&names.kex),
            "the key exchange was {method}"
        );
        Ok(())
    }
}
