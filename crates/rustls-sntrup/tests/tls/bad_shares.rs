//! What each end does with a share that its peer got wrong.

use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::version::TLS13;
use rustls::{AlertDescription, Connection, Error, NamedGroup, PeerMisbehaved};

use crate::connection::{client, deliver, handshake, server};
use crate::{Group, groups};

const INVALID_SHARE: Error = Error::PeerMisbehaved(PeerMisbehaved::InvalidKeyShare);

/// An empty share is not here because rustls refuses it while parsing.
const RESIZINGS: [Edit; 4] = [
    |share| share.truncate(1),
    |share| share.truncate(share.len() - 1),
    |share| share.push(0),
    |share| share.extend_from_within(..),
];

#[test]
fn every_wrong_length_is_an_invalid_share() {
    let wrong_lengths = |len| (0..len).chain([len + 1]).map(|len| vec![0; len]);
    for group in groups() {
        let offer = group.start().unwrap();
        let answer = group.start_and_complete(offer.pub_key()).unwrap();
        for share in wrong_lengths(offer.pub_key().len()) {
            assert_eq!(group.start_and_complete(&share).err(), Some(INVALID_SHARE));
        }
        for share in wrong_lengths(answer.pub_key.len()) {
            assert_eq!(
                group.start().unwrap().complete(&share).err(),
                Some(INVALID_SHARE)
            );
        }
    }
}

#[test]
fn a_public_key_of_the_wrong_length_ends_in_illegal_parameter() {
    for group in groups() {
        for edit in RESIZINGS {
            let mut client = client(&[faulty(group, edit)], &[&TLS13]);
            let mut server = server(&[group], &[&TLS13]);
            assert_refused(&mut client, &mut server);
        }
    }
}

#[test]
fn a_ciphertext_of_the_wrong_length_ends_in_illegal_parameter() {
    for group in groups() {
        for edit in RESIZINGS {
            let mut client = client(&[group], &[&TLS13]);
            let mut server = server(&[faulty(group, edit)], &[&TLS13]);
            deliver(&mut client, &mut server).unwrap();
            assert_refused(&mut server, &mut client);
        }
    }
}

/// Rejection is implicit, so the client learns only that the two ends have different keys.
#[test]
fn a_corrupt_ciphertext_ends_in_a_decryption_error() {
    for group in groups() {
        let mut client = client(&[group], &[&TLS13]);
        let mut server = server(&[faulty(group, |share| share[0] ^= 1)], &[&TLS13]);
        assert_eq!(
            handshake(&mut client, &mut server),
            Err(Error::DecryptError)
        );
    }
}

#[track_caller]
fn assert_refused(sender: &mut Connection, receiver: &mut Connection) {
    assert_eq!(deliver(sender, receiver), Err(INVALID_SHARE));
    let alert = Error::AlertReceived(AlertDescription::IllegalParameter);
    assert_eq!(deliver(receiver, sender), Err(alert));
}

type Edit = fn(&mut Vec<u8>);

/// `group`, except that `edit` changes each share that it sends.
fn faulty(group: Group, edit: Edit) -> Group {
    Box::leak(Box::new(Faulty { group, edit }))
}

#[derive(Debug)]
struct Faulty {
    group: Group,
    edit: Edit,
}

impl SupportedKxGroup for Faulty {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let offer = self.group.start()?;
        let mut share = offer.pub_key().to_vec();
        (self.edit)(&mut share);
        Ok(Box::new(FaultyOffer { offer, share }))
    }

    fn start_and_complete(&self, share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        let mut answer = self.group.start_and_complete(share)?;
        (self.edit)(&mut answer.pub_key);
        Ok(answer)
    }

    fn name(&self) -> NamedGroup {
        self.group.name()
    }
}

struct FaultyOffer {
    offer: Box<dyn ActiveKeyExchange>,
    share: Vec<u8>,
}

impl ActiveKeyExchange for FaultyOffer {
    fn complete(self: Box<Self>, share: &[u8]) -> Result<SharedSecret, Error> {
        self.offer.complete(share)
    }

    fn pub_key(&self) -> &[u8] {
        &self.share
    }

    fn group(&self) -> NamedGroup {
        self.offer.group()
    }
}
