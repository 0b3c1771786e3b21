//! One certificate for all the servers.

use std::sync::LazyLock;

use rcgen::{CertifiedKey, KeyPair};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ClientConfig, RootCertStore, ServerConfig};

pub const HOST: &str = "127.0.0.1";

pub static IDENTITY: LazyLock<CertifiedKey<KeyPair>> =
    LazyLock::new(|| rcgen::generate_simple_self_signed([HOST.into()]).unwrap());

pub fn chain() -> Vec<CertificateDer<'static>> {
    vec![IDENTITY.cert.der().clone()]
}

pub fn key() -> PrivateKeyDer<'static> {
    IDENTITY.signing_key.serialize_der().try_into().unwrap()
}

pub fn roots() -> RootCertStore {
    let mut roots = RootCertStore::empty();
    roots.add(IDENTITY.cert.der().clone()).unwrap();
    roots
}

pub fn our_client() -> ClientConfig {
    sntrup_recipes::client::config(roots()).unwrap()
}

pub fn our_server() -> ServerConfig {
    sntrup_recipes::server::config(chain(), key()).unwrap()
}
