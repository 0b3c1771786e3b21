//! What each end does with a share that its peer got wrong.

use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::{AlertDescription, Connection, Error, NamedGroup, PeerMisbehaved};

use crate::Group;
use crate::connection::{client, connect, deliver, dial, listen, server};
use crate::library::{LIBRARIES, Library, groups};

const INVALID_SHARE: Error = Error::PeerMisbehaved(PeerMisbehaved::InvalidKeyShare);

/// An empty share is not here because rustls refuses it while parsing.
const RESIZINGS: [Edit; 4] = [
    |share| share.truncate(1),
    |share| share.truncate(share.len() - 1),
    |share| share.push(0),
    |share| share.extend_from_within(..),
];

/// X25519 points whose order divides 8, which would fix the secret whatever the other key.
const LOW_ORDER_POINTS: [Edit; 3] = [
    |share| share[..32].fill(0),
    |share| {
        share[..32].fill(0);
        share[0] = 1;
    },
    // 2²⁵⁵ − 20, which is −1.
    |share| {
        share[..32].fill(0xFF);
        (share[0], share[31]) = (0xEC, 0x7F);
    },
];

#[test]
fn every_wrong_length_is_an_invalid_share() {
    // The longer ones would suit a hybrid with any of the classical groups.
    let wrong_lengths = |len| (0..len).chain(len + 1..len + 100).map(|len| vec![9; len]);
    let distinct = LIBRARIES[0].groups().into_iter();
    for group in distinct.chain(LIBRARIES[1].hybrids()) {
        let offer = group.start().unwrap();
        let answer = group.start_and_complete(offer.pub_key()).unwrap();
        for share in wrong_lengths(offer.pub_key().len()) {
            assert_eq!(group.start_and_complete(&share).err(), Some(INVALID_SHARE));
        }
        for share in wrong_lengths(answer.pub_key.len()) {
            let offer = group.start().unwrap();
            assert_eq!(offer.complete(&share).err(), Some(INVALID_SHARE));
        }
    }
}

#[test]
fn a_share_of_the_wrong_length_ends_in_illegal_parameter() {
    for (lib, group) in groups() {
        for edit in RESIZINGS {
            assert_both_ends_refuse(lib, group, edit);
        }
    }
}

#[test]
fn a_low_order_point_ends_in_illegal_parameter() {
    for lib in LIBRARIES {
        for group in lib.hybrids() {
            for edit in LOW_ORDER_POINTS {
                assert_both_ends_refuse(lib, group, edit);

                let mut point = vec![0; 32];
                edit(&mut point);
                let alone = group.start().unwrap().complete_hybrid_component(&point);
                assert_eq!(alone.err(), Some(INVALID_SHARE));
            }
        }
    }
}

/// Rejection is implicit, so the client learns only that the two ends have different keys.
#[test]
fn a_corrupt_share_ends_in_a_decryption_error() {
    // In a hybrid, the first of these hits X25519 and the others hit the ciphertext.
    let flips: [Edit; 3] = [
        |share| share[0] ^= 1,
        |share| share[32] ^= 1,
        |share| *share.last_mut().unwrap() ^= 1,
    ];
    for (lib, group) in groups() {
        for flip in flips {
            let server = server(lib.with(&[faulty(group, flip)]));
            let outcome = connect(&client(lib.with(&[group])), &server);
            assert_eq!(outcome.unwrap_err(), Error::DecryptError);
        }
    }
}

#[test]
fn a_pure_group_has_no_classical_component() {
    let offer = rustls_sntrup::SNTRUP761.start().unwrap();
    assert_eq!(offer.hybrid_component(), None);
    let outcome = offer.complete_hybrid_component(&[9; 32]);
    assert_eq!(outcome.err(), Some(INVALID_SHARE));
}

#[track_caller]
fn assert_both_ends_refuse(lib: &Library, group: Group, edit: Edit) {
    let sound = || lib.with(&[group]);
    let unsound = || lib.with(&[faulty(group, edit)]);
    assert_refused(&mut dial(&client(unsound())), &mut listen(&server(sound())));

    let (mut client, mut server) = (dial(&client(sound())), listen(&server(unsound())));
    deliver(&mut client, &mut server).unwrap();
    assert_refused(&mut server, &mut client);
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
