//! Tying a client's request for sntrup to the key that rustls holds for that one ClientHello.

use std::ptr;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use rustls::crypto::CryptoProvider;
use rustls::pki_types::SubjectPublicKeyInfoDer;
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::{CertifiedKey, Signer, SigningKey};
use rustls::{NamedGroup, SignatureAlgorithm, SignatureScheme};

use super::{gates, requested_sntrup};

/// Ours, which cannot be told from other resolvers by their type.
static LIVE: Mutex<Vec<Weak<Resolver>>> = Mutex::new(Vec::new());

/// Lets the clients of `inner` ask for `provider`'s sntrup groups.
pub(super) fn wrap(
    inner: Arc<dyn ResolvesServerCert>,
    provider: Arc<CryptoProvider>,
) -> Arc<dyn ResolvesServerCert> {
    let resolver = Arc::new(Resolver { inner, provider });
    let mut live = LIVE.lock().unwrap_or_else(PoisonError::into_inner);
    live.retain(|resolver| resolver.strong_count() > 0);
    live.push(Arc::downgrade(&resolver));
    resolver
}

/// Undoes [`wrap`], if that made `resolver`. Otherwise a server that passed its resolver on at each
/// reload would nest them for ever, and each would still act for its old provider.
pub(super) fn unwrap(resolver: Arc<dyn ResolvesServerCert>) -> Arc<dyn ResolvesServerCert> {
    let live = LIVE.lock().unwrap_or_else(PoisonError::into_inner);
    let is_it = |ours: &&Weak<Resolver>| ptr::addr_eq(ours.as_ptr(), Arc::as_ptr(&resolver));
    let ours = live.iter().find(is_it).and_then(Weak::upgrade);
    drop(live);
    ours.map_or(resolver, |ours| Arc::clone(&ours.inner))
}

#[derive(Debug)]
struct Resolver {
    inner: Arc<dyn ResolvesServerCert>,
    provider: Arc<CryptoProvider>,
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
