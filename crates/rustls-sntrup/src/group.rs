//! The KEM as a key exchange: clients send a public key, and servers answer with a ciphertext.
//!
//! Workspaces are on the heap, so that a handshake fits a small stack.

use std::fmt;

use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::ffdhe_groups::FfdheGroup;
use rustls::{Error, NamedGroup, PeerMisbehaved, ProtocolVersion};
use sntrup_batch::Pool;
use sntrup_kem::lend::{Heap, Place};
use sntrup_kem::{DecapsulationKey, ParameterSet, SystemRng};

const INVALID_SHARE: Error = Error::PeerMisbehaved(PeerMisbehaved::InvalidKeyShare);

/// A version that no protocol has, and that only our groups call usable. See [`is_sntrup`].
const PASSWORD: u16 = u16::from_be_bytes(*b"sn");

/// An sntrup group with a code point and a pool of your choice.
///
/// Choose a code point that your peers give no other meaning, such as a private-use value from
/// 0xFE00 to 0xFEFF. This crate's helpers know a `Group` whatever its code point. They also know a
/// type of yours that wraps one, if it passes every `usable_for_version` on.
///
/// ```
/// use rustls::crypto::{SupportedKxGroup, aws_lc_rs::kx_group::X25519};
/// use rustls_sntrup::{Group, pools};
///
/// static HYBRID: &dyn SupportedKxGroup = &Group::hybrid(0xFEA0, X25519, &pools::SNTRUP953);
///
/// assert_eq!(rustls_sntrup::group_name(HYBRID), "x25519_sntrup953");
/// ```
pub struct Group<P: ParameterSet> {
    code_point: u16,
    classical: Option<&'static dyn SupportedKxGroup>,
    pool: &'static Pool<P>,
}

impl<P: ParameterSet> Group<P> {
    /// sntrup alone. The client's share is a public key from `pool`, the server's is a ciphertext,
    /// and the secret is the 32-byte shared key.
    pub const fn pure(code_point: u16, pool: &'static Pool<P>) -> Self {
        Self {
            code_point,
            classical: None,
            pool,
        }
    }

    /// sntrup together with `classical`, so that an attacker must break both.
    ///
    /// In both shares and in the secret, the classical part comes first, with no length prefix.
    /// `classical` must refuse a share of the wrong length, as rustls's own groups do.
    pub const fn hybrid(
        code_point: u16,
        classical: &'static dyn SupportedKxGroup,
        pool: &'static Pool<P>,
    ) -> Self {
        Self {
            code_point,
            classical: Some(classical),
            pool,
        }
    }

    /// The pure group at this project's code point.
    pub(crate) const fn built_in(pool: &'static Pool<P>) -> Self {
        Self::pure(sntrup_kem::internal::code_point(P::SET), pool)
    }

    /// Likewise the hybrid.
    #[cfg(any(feature = "aws-lc-rs", feature = "ring"))]
    pub(crate) const fn built_in_hybrid(
        x25519: &'static dyn SupportedKxGroup,
        pool: &'static Pool<P>,
    ) -> Self {
        let code_point = sntrup_kem::internal::hybrid_code_point(P::SET);
        Self::hybrid(code_point.unwrap(), x25519, pool)
    }
}

impl<P: ParameterSet> SupportedKxGroup for Group<P> {
    /// The client's first step.
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let classical = self.classical.map(|group| group.start()).transpose()?;
        let key = self.pool.take_boxed().map_err(pool_error)?;
        let first = classical.as_ref().map_or(&[][..], |offer| offer.pub_key());
        Ok(Box::new(Offer {
            group: self.name(),
            share: [first, key.encapsulation_key().as_bytes()].concat(),
            classical,
            key,
        }))
    }

    /// The server's only step, which takes no key from the pool.
    fn start_and_complete(&self, client_share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        let (first, public_key) = split(
            client_share,
            self.classical.is_some(),
            P::ENCAPSULATION_KEY_LEN,
        )?;
        Heap::<P>::encapsulate(public_key, &mut SystemRng, |ciphertext, secret, _| {
            let answer = self.classical.map(|group| group.start_and_complete(first));
            let answer = answer.transpose().map_err(Failure)?;
            let first = answer.as_ref().map_or(&[][..], |answer| &answer.pub_key);
            Ok(CompletedKeyExchange {
                group: self.name(),
                pub_key: [first, ciphertext].concat(),
                secret: join(answer.map(|answer| answer.secret), &secret),
            })
        })
        .map_err(|Failure(error)| error)
    }

    fn name(&self) -> NamedGroup {
        NamedGroup::from(self.code_point)
    }

    /// In TLS 1.2 the server sends its share first, so it would have no key to encapsulate to.
    fn usable_for_version(&self, version: ProtocolVersion) -> bool {
        version == ProtocolVersion::TLSv1_3 || version == ProtocolVersion::Unknown(PASSWORD)
    }

    // The default would link in every finite-field group.
    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }
}

impl<P: ParameterSet> fmt::Debug for Group<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.classical {
            Some(group) => f.pad(&format!("{}_{}", group_name(group).to_lowercase(), P::NAME)),
            None => f.pad(P::NAME),
        }
    }
}

/// A name for logs, such as `x25519_sntrup761`, `X25519MLKEM768` or `secp384r1`.
///
/// It takes any group, such as the one from a connection's
/// [`negotiated_key_exchange_group`](rustls::CommonState::negotiated_key_exchange_group). rustls
/// itself prints an sntrup group's [`NamedGroup`] as a number.
pub fn group_name(group: &dyn SupportedKxGroup) -> String {
    match group.name().as_str() {
        Some(name) if !is_sntrup(group) => name.into(),
        _ => format!("{group:?}"),
    }
}

/// Whether this is one of our groups.
///
/// Code points cannot tell, since users choose them, and rustls's trait cannot be downcast. Other
/// groups answer alike for versions that they have never heard of, or by a range. Ours accept one
/// such version, and not its neighbours.
pub(crate) fn is_sntrup(group: &dyn SupportedKxGroup) -> bool {
    let accepts = |version| group.usable_for_version(ProtocolVersion::Unknown(version));
    accepts(PASSWORD) && !accepts(PASSWORD - 1) && !accepts(PASSWORD + 1)
}

/// Whether this group has sntrup or ML-KEM. rustls's own list lacks secp384r1MLKEM1024.
pub(crate) fn is_post_quantum(group: &dyn SupportedKxGroup) -> bool {
    let name = group.name();
    is_sntrup(group) || name.post_quantum_secure() || name == NamedGroup::secp384r1MLKEM1024
}

/// A client's keys, waiting for the server's share.
struct Offer<P: ParameterSet> {
    group: NamedGroup,
    share: Vec<u8>,
    classical: Option<Box<dyn ActiveKeyExchange>>,
    /// Never moved out of its box, so that wiping it leaves no copy.
    key: Box<DecapsulationKey<P>>,
}

impl<P: ParameterSet> ActiveKeyExchange for Offer<P> {
    fn complete(self: Box<Self>, server_share: &[u8]) -> Result<SharedSecret, Error> {
        let Self { classical, key, .. } = *self;
        let (first, ciphertext) = split(server_share, classical.is_some(), P::CIPHERTEXT_LEN)?;
        Heap::decapsulate(&key, ciphertext, |secret| {
            let classical = classical.map(|offer| offer.complete(first));
            Ok(join(classical.transpose().map_err(Failure)?, &secret))
        })
        .map_err(|Failure(error)| error)
    }

    /// Lets rustls offer a hybrid's classical key as a share of its own.
    fn hybrid_component(&self) -> Option<(NamedGroup, &[u8])> {
        let offer = self.classical.as_ref()?;
        Some((offer.group(), offer.pub_key()))
    }

    fn complete_hybrid_component(self: Box<Self>, share: &[u8]) -> Result<SharedSecret, Error> {
        self.classical.ok_or(INVALID_SHARE)?.complete(share)
    }

    fn pub_key(&self) -> &[u8] {
        &self.share
    }

    fn group(&self) -> NamedGroup {
        self.group
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }
}

/// A share's classical part, which is empty in a pure group, and its sntrup part.
fn split(share: &[u8], is_hybrid: bool, sntrup_len: usize) -> Result<(&[u8], &[u8]), Error> {
    match share.len().checked_sub(sntrup_len) {
        Some(classical_len) if is_hybrid || classical_len == 0 => Ok(share.split_at(classical_len)),
        _ => Err(INVALID_SHARE),
    }
}

/// `concat` allocates once, at the final size, and rustls takes over that buffer and wipes it.
fn join(classical: Option<SharedSecret>, sntrup: &sntrup_kem::SharedSecret) -> SharedSecret {
    let first = classical.as_ref().map_or(&[][..], |s| s.secret_bytes());
    [first, sntrup.as_bytes()].concat().into()
}

/// rustls's error, which the KEM's converts to.
struct Failure(Error);

impl From<sntrup_kem::Error> for Failure {
    fn from(error: sntrup_kem::Error) -> Self {
        use sntrup_kem::Error::{Generator, StuckGenerator};
        Self(match error {
            Generator | StuckGenerator => Error::FailedToGetRandomBytes,
            other => Error::General(other.to_string()),
        })
    }
}

fn pool_error(error: sntrup_batch::Error) -> Error {
    match error {
        sntrup_batch::Error::Kem(error) => Failure::from(error).0,
        other => Error::General(other.to_string()),
    }
}
