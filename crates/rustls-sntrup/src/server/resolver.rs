//! Tying a client's request for sntrup to the key that rustls holds for that one ClientHello.

use std::sync::{Arc, Weak};

use rustls::crypto::CryptoProvider;
use rustls::pki_types::SubjectPublicKeyInfoDer;
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::{CertifiedKey, Signer, SigningKey};
use rustls::{NamedGroup, SignatureAlgorithm, SignatureScheme};

use super::{gates, requested_sntrup};

#[derive(Debug)]
pub(super) struct Resolver {
    inner: Arc<dyn ResolvesServerCert>,
    provider: Arc<CryptoProvider>,
}

impl Resolver {
    pub(super) fn new(inner: Arc<dyn ResolvesServerCert>, provider: Arc<CryptoProvider>) -> Self {
        Self { inner, provider }
    }
}

impl ResolvesServerCert for Resolver {
    fn resolve(&self, hello: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        let requested = requested_sntrup(&self.provider, &hello);
        let certified = self.inner.resolve(hello);
        gates::open();
        let (certified, Some(requested)) = (certified.as_deref()?, requested) else {
            return certified;
        };
        Some(Arc::new_cyclic(|owner| CertifiedKey {
            key: Arc::new(Key {
                inner: Arc::clone(&certified.key),
                owner: owner.clone(),
                requested,
            }),
            ..certified.clone()
        }))
    }

    fn only_raw_public_keys(&self) -> bool {
        self.inner.only_raw_public_keys()
    }
}

#[derive(Debug)]
struct Key {
    inner: Arc<dyn SigningKey>,
    owner: Weak<CertifiedKey>,
    requested: NamedGroup,
}

impl SigningKey for Key {
    /// The last thing that rustls asks before it chooses a group.
    fn algorithm(&self) -> SignatureAlgorithm {
        let algorithm = self.inner.algorithm();
        match self.owner.strong_count() {
            1 => gates::close(self.requested, self.owner.clone()),
            // A key that is also kept elsewhere may now be serving another client.
            _ => gates::open(),
        }
        algorithm
    }

    fn choose_scheme(&self, offered: &[SignatureScheme]) -> Option<Box<dyn Signer>> {
        self.inner.choose_scheme(offered)
    }

    fn public_key(&self) -> Option<SubjectPublicKeyInfoDer<'_>> {
        self.inner.public_key()
    }
}
