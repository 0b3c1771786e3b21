//! Checking that this rustls makes its calls in the order that the gates need.
//!
//! The client sends no key share. So a server answers with a HelloRetryRequest, which names its
//! choice, has nothing random in it, and takes neither a key nor a signature.

use std::sync::Arc;

use rustls::client::{KeyShareSelection, KeyShareSelector};
use rustls::crypto::{CryptoProvider, SupportedKxGroup};
use rustls::server::ResolvesServerCert;
use rustls::sign::{CertifiedKey, Signer, SigningKey, SingleCertAndKey};
use rustls::version::TLS13;
use rustls::{ClientConfig, ClientConnection, RootCertStore, ServerConfig, ServerConnection};
use rustls::{SignatureAlgorithm, SignatureScheme};

use super::resolver;
use crate::group::is_sntrup;

/// `gated` is `provider` with gates. The error says why they must not be used.
pub(super) fn run(
    provider: &CryptoProvider,
    gated: &Arc<CryptoProvider>,
) -> Result<(), &'static str> {
    let resolver = resolver::wrap(plain_resolver(), Arc::clone(gated));
    run_with(resolver, provider, gated)
}

fn run_with(
    resolver: Arc<dyn ResolvesServerCert>,
    provider: &CryptoProvider,
    gated: &CryptoProvider,
) -> Result<(), &'static str> {
    let mut sntrup_alone = provider.clone();
    sntrup_alone.kx_groups.retain(|&group| is_sntrup(group));
    if sntrup_alone.kx_groups.is_empty() {
        return Err("its provider has no sntrup group");
    }
    let hello = hello(provider).ok_or("its provider cannot start a TLS 1.3 handshake")?;
    let answer = |provider, resolver| {
        Answer::to(&hello, provider, resolver).ok_or("rustls did not answer a ClientHello")
    };

    let with_sntrup = answer(&sntrup_alone, plain_resolver())?;
    let as_stock = answer(provider, plain_resolver())?;
    let steered = answer(gated, resolver)?;
    let next = answer(gated, plain_resolver())?;
    if steered.bytes != with_sntrup.bytes {
        Err("this rustls does not choose a group right after the certificate")
    } else if next.bytes != as_stock.bytes {
        Err("in this rustls, one client's request would reach the next")
    } else {
        Ok(())
    }
}

/// Lists all of `provider`'s groups, with sntrup first.
fn hello(provider: &CryptoProvider) -> Option<Vec<u8>> {
    let mut provider = provider.clone();
    provider.kx_groups.sort_by_key(|&group| !is_sntrup(group));
    let builder = ClientConfig::builder_with_provider(provider.into());
    let mut config = (builder.with_protocol_versions(&[&TLS13]).ok()?)
        .with_root_certificates(RootCertStore::empty())
        .with_no_client_auth();
    config.kx_selector = &Nothing;

    let mut client = ClientConnection::new(config.into(), "localhost".try_into().ok()?).ok()?;
    let mut bytes = Vec::new();
    client.write_tls(&mut bytes).ok()?;
    Some(bytes)
}

struct Answer {
    bytes: Vec<u8>,
    /// Stays open, as it would while a client is slow to reply.
    _server: ServerConnection,
}

impl Answer {
    fn to(
        mut hello: &[u8],
        provider: &CryptoProvider,
        resolver: Arc<dyn ResolvesServerCert>,
    ) -> Option<Self> {
        let builder = ServerConfig::builder_with_provider(provider.clone().into());
        let config = (builder.with_protocol_versions(&[&TLS13]).ok()?)
            .with_no_client_auth()
            .with_cert_resolver(resolver);

        let mut server = ServerConnection::new(config.into()).ok()?;
        server.read_tls(&mut hello).ok()?;
        server.process_new_packets().ok()?;
        let mut bytes = Vec::new();
        server.write_tls(&mut bytes).ok()?;
        Some(Self {
            bytes,
            _server: server,
        })
    }
}

fn plain_resolver() -> Arc<dyn ResolvesServerCert> {
    let key = CertifiedKey::new(Vec::new(), Arc::new(Nothing));
    Arc::new(SingleCertAndKey::from(key))
}

/// Selects no share, and signs nothing.
#[derive(Debug)]
struct Nothing;

impl KeyShareSelector for Nothing {
    fn select_key_shares(
        &self,
        _: Option<usize>,
        _: &[&'static dyn SupportedKxGroup],
    ) -> KeyShareSelection {
        KeyShareSelection::new()
    }
}

impl SigningKey for Nothing {
    fn choose_scheme(&self, _: &[SignatureScheme]) -> Option<Box<dyn Signer>> {
        None
    }

    fn algorithm(&self) -> SignatureAlgorithm {
        SignatureAlgorithm::ECDSA
    }
}

/// Each test makes rustls look as it would after one kind of change.
#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use rustls::server::ClientHello;

    use super::*;
    use crate::server::gates;

    #[test]
    fn this_rustls_passes() {
        for provider in [crate::aws_lc_rs::provider(), crate::ring::provider()] {
            assert_eq!(run(&provider, &gates::fit(&provider).into()), Ok(()));
        }
    }

    #[test]
    fn a_rustls_that_chooses_the_group_first_fails() {
        let provider = crate::provider();
        let outcome = run_with(plain_resolver(), &provider, &gates::fit(&provider));
        assert!(outcome.unwrap_err().contains("right after the certificate"));
    }

    #[test]
    fn a_rustls_that_keeps_the_key_and_draws_its_random_early_fails() {
        #[derive(Debug)]
        struct Keeper(
            Arc<dyn ResolvesServerCert>,
            Mutex<Option<Arc<CertifiedKey>>>,
        );

        impl ResolvesServerCert for Keeper {
            fn resolve(&self, hello: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
                let key = self.0.resolve(hello)?;
                key.key.algorithm();
                *self.1.lock().unwrap() = Some(key);
                Some(CertifiedKey::new(Vec::new(), Arc::new(Nothing)).into())
            }
        }

        let provider = crate::provider();
        let gated = CryptoProvider {
            secure_random: provider.secure_random,
            ..gates::fit(&provider)
        };
        let resolver = resolver::wrap(plain_resolver(), gated.clone().into());
        let keeper = Arc::new(Keeper(resolver, Mutex::default()));
        let outcome = run_with(keeper, &provider, &gated);
        assert!(outcome.unwrap_err().contains("would reach the next"));
    }
}
