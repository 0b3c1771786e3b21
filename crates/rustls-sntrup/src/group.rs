//! The KEM as a key exchange: clients send a public key, and servers answer with a ciphertext.

use std::fmt;

use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::ffdhe_groups::FfdheGroup;
use rustls::{Error, NamedGroup, PeerMisbehaved, ProtocolVersion};
use sntrup_batch::Pool;
use sntrup_kem::{DecapsulationKey, EncapsulationKey, ParameterSet, SystemRng};

/// One parameter set under one code point.
pub(crate) struct Group<P: ParameterSet> {
    code_point: u16,
    pool: &'static Pool<P>,
}

impl<P: ParameterSet> Group<P> {
    pub(crate) const fn new(code_point: u16, pool: &'static Pool<P>) -> Self {
        Self { code_point, pool }
    }
}

impl<P: ParameterSet> SupportedKxGroup for Group<P> {
    /// The client's first step.
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        Ok(Box::new(Offer {
            group: self.name(),
            key: self.pool.take().map_err(pool_error)?,
        }))
    }

    /// The server's only step, which needs no key of its own.
    fn start_and_complete(&self, client_share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        let key = EncapsulationKey::<P>::from_bytes(client_share).map_err(kem_error)?;
        let (ciphertext, secret) = key.encapsulate_secret(&mut SystemRng).map_err(kem_error)?;
        Ok(CompletedKeyExchange {
            group: self.name(),
            pub_key: ciphertext.to_vec(),
            secret: secret.as_bytes().as_slice().into(),
        })
    }

    fn name(&self) -> NamedGroup {
        NamedGroup::from(self.code_point)
    }

    /// In TLS 1.2 the server sends its share first, so it would have no key to encapsulate to.
    fn usable_for_version(&self, version: ProtocolVersion) -> bool {
        version == ProtocolVersion::TLSv1_3
    }

    /// The default would link in every finite-field group.
    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }
}

impl<P: ParameterSet> fmt::Debug for Group<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(P::NAME)
    }
}

/// A client's key, waiting for the server's ciphertext.
struct Offer<P: ParameterSet> {
    group: NamedGroup,
    key: DecapsulationKey<P>,
}

impl<P: ParameterSet> ActiveKeyExchange for Offer<P> {
    fn complete(self: Box<Self>, server_share: &[u8]) -> Result<SharedSecret, Error> {
        // The key stays in its box, so dropping it wipes the heap copy.
        let secret = self
            .key
            .decapsulate_secret(server_share)
            .map_err(kem_error)?;
        Ok(secret.as_bytes().as_slice().into())
    }

    fn pub_key(&self) -> &[u8] {
        self.key.encapsulation_key().as_bytes()
    }

    fn group(&self) -> NamedGroup {
        self.group
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }
}

fn kem_error(error: sntrup_kem::Error) -> Error {
    use sntrup_kem::Error::{Generator, Length, StuckGenerator};
    match error {
        Length { .. } => PeerMisbehaved::InvalidKeyShare.into(),
        Generator | StuckGenerator => Error::FailedToGetRandomBytes,
        other => Error::General(other.to_string()),
    }
}

fn pool_error(error: sntrup_batch::Error) -> Error {
    match error {
        sntrup_batch::Error::Kem(error) => kem_error(error),
        other => Error::General(other.to_string()),
    }
}
