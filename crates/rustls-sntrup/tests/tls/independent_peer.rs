//! Groups written from the wire format alone, on the `sntrup` crate, against ours.

use std::fmt;
use std::marker::PhantomData;

use rustls::HandshakeKind::Full;
use rustls::crypto::ring::kx_group::X25519;
use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::{Error, NamedGroup};
use rustls_sntrup::sntrup_kem::SystemRng;
use rustls_sntrup::sntrup_kem::rand_core::UnwrapErr;
use sntrup::{DecapsulationKey, EncapsulationKey, SntrupKem, SntrupParams};

use crate::Group;
use crate::connection::{assert_settles, client, connect, server};
use crate::library::LIBRARIES;

#[test]
fn handshakes_complete_in_both_directions() {
    let peers = [
        peer::<sntrup::Sntrup653Params>(0xFE60, Pure),
        peer::<sntrup::Sntrup761Params>(0xFE00, Pure),
        peer::<sntrup::Sntrup857Params>(0xFE01, Pure),
        peer::<sntrup::Sntrup953Params>(0xFE63, Pure),
        peer::<sntrup::Sntrup1013Params>(0xFE64, Pure),
        peer::<sntrup::Sntrup1277Params>(0xFE65, Pure),
        peer::<sntrup::Sntrup761Params>(0xFE71, Hybrid),
        peer::<sntrup::Sntrup857Params>(0xFE72, Hybrid),
    ];
    for lib in LIBRARIES {
        for (ours, theirs) in lib.groups().into_iter().zip(peers) {
            for (near, far) in [(ours, theirs), (theirs, ours)] {
                let outcome = connect(&client(lib.with(&[near])), &server(lib.with(&[far])));
                assert_settles(outcome, ours, Full);
            }
        }
    }
}

#[test]
fn leading_zeros_stay_in_the_secret_at_our_client() {
    for lib in LIBRARIES {
        let theirs = peer::<sntrup::Sntrup761Params>(0xFE71, Hybrid);
        agree_until_both_halves_began_with_zero(lib.hybrid_761, theirs);
    }
}

#[test]
fn leading_zeros_stay_in_the_secret_at_our_server() {
    for lib in LIBRARIES {
        let theirs = peer::<sntrup::Sntrup761Params>(0xFE71, Hybrid);
        agree_until_both_halves_began_with_zero(theirs, lib.hybrid_761);
    }
}

/// One secret in 256 starts with a zero, so the chance of none in 20,000 is below 2⁻¹⁰⁰.
fn agree_until_both_halves_began_with_zero(client: Group, server: Group) {
    let mut seen = [false; 2];
    for exchanges in 1..=20_000 {
        let offer = client.start().unwrap();
        let answer = server.start_and_complete(offer.pub_key()).unwrap();
        let secret = offer.complete(&answer.pub_key).unwrap();
        let secret = secret.secret_bytes();
        assert_eq!(secret, answer.secret.secret_bytes());
        assert_eq!(secret.len(), 64);

        seen[0] |= secret[0] == 0;
        seen[1] |= secret[32] == 0;
        if exchanges >= 1000 && seen == [true; 2] {
            break;
        }
    }
    assert_eq!(seen, [true; 2]);
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Pure,
    Hybrid,
}
use Kind::{Hybrid, Pure};

fn peer<P: SntrupParams + Send + Sync + 'static>(code_point: u16, kind: Kind) -> Group {
    let (public, secret) = SntrupKem::<P>::generate_key(&mut UnwrapErr(SystemRng));
    Box::leak(Box::new(Peer::<P> {
        name: code_point.into(),
        kind,
        public: public.as_ref().to_vec().leak(),
        secret: secret.as_ref().to_vec().leak(),
        set: PhantomData,
    }))
}

/// It keeps one sntrup key for all its exchanges, because making thousands would take long.
struct Peer<P> {
    name: NamedGroup,
    kind: Kind,
    public: &'static [u8],
    secret: &'static [u8],
    set: PhantomData<P>,
}

impl<P: SntrupParams + Send + Sync + 'static> SupportedKxGroup for Peer<P> {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let x25519 = (self.kind == Hybrid).then(|| X25519.start().unwrap());
        let mut share = x25519.as_ref().map_or(vec![], |x| x.pub_key().to_vec());
        share.extend(self.public);
        Ok(Box::new(PeerOffer::<P> {
            name: self.name,
            share,
            x25519,
            key: self.secret.try_into().unwrap(),
        }))
    }

    fn start_and_complete(&self, mut share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        let (mut pub_key, mut secret) = (vec![], vec![]);
        if self.kind == Hybrid {
            let x25519 = X25519.start_and_complete(share.split_off(..32).unwrap())?;
            pub_key.extend(x25519.pub_key);
            secret.extend(x25519.secret.secret_bytes());
        }
        let key = EncapsulationKey::<P>::try_from(share).unwrap();
        let (ciphertext, shared) = key.encapsulate(&mut UnwrapErr(SystemRng));
        pub_key.extend(ciphertext.as_ref());
        secret.extend(shared.as_ref());
        Ok(CompletedKeyExchange {
            group: self.name,
            pub_key,
            secret: secret.into(),
        })
    }

    fn name(&self) -> NamedGroup {
        self.name
    }
}

impl<P> fmt::Debug for Peer<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

struct PeerOffer<P: SntrupParams> {
    name: NamedGroup,
    share: Vec<u8>,
    x25519: Option<Box<dyn ActiveKeyExchange>>,
    key: DecapsulationKey<P>,
}

impl<P: SntrupParams + Send + Sync> ActiveKeyExchange for PeerOffer<P> {
    fn complete(self: Box<Self>, mut share: &[u8]) -> Result<SharedSecret, Error> {
        let mut secret = Vec::<u8>::new();
        if let Some(x25519) = self.x25519 {
            let shared = x25519.complete(share.split_off(..32).unwrap())?;
            secret.extend(shared.secret_bytes());
        }
        secret.extend(self.key.decapsulate(&share.try_into().unwrap()).as_ref());
        Ok(secret.into())
    }

    fn pub_key(&self) -> &[u8] {
        &self.share
    }

    fn group(&self) -> NamedGroup {
        self.name
    }
}
