//! Other people's groups, and above all a classical one at a code point that rustls has no name for.

use std::fmt;

use rustls::HandshakeKind::Full;
use rustls::client::KeyShareSelection;
use rustls::crypto::aws_lc_rs::kx_group::{X25519, X25519MLKEM768};
use rustls::crypto::{ActiveKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::{Error, NamedGroup, ProtocolVersion};
use rustls_sntrup::{KEY_SHARES, without_groups_above_sntrup};

use crate::Group;
use crate::connection::*;
use crate::library::AWS_LC;

/// In each of the ways to say which versions a group is for.
static FOREIGN: [Group; 4] = [
    &Foreign(|_| true),
    &Foreign(|version| version == ProtocolVersion::TLSv1_3),
    &Foreign(|version| version != ProtocolVersion::TLSv1_2),
    &Foreign(|version| u16::from(version) >= 0x0304),
];

const NAME: NamedGroup = NamedGroup::Unknown(0xFE00);

/// X25519, with the code point and the name of one of our groups.
struct Foreign(fn(ProtocolVersion) -> bool);

impl SupportedKxGroup for Foreign {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        Ok(Box::new(Offer(X25519.start()?)))
    }

    fn name(&self) -> NamedGroup {
        NAME
    }

    fn usable_for_version(&self, version: ProtocolVersion) -> bool {
        self.0(version)
    }
}

impl fmt::Debug for Foreign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("sntrup761")
    }
}

struct Offer(Box<dyn ActiveKeyExchange>);

impl ActiveKeyExchange for Offer {
    fn complete(self: Box<Self>, share: &[u8]) -> Result<SharedSecret, Error> {
        self.0.complete(share)
    }

    fn pub_key(&self) -> &[u8] {
        self.0.pub_key()
    }

    fn group(&self) -> NamedGroup {
        NAME
    }
}

#[test]
fn a_client_that_lists_it_first_still_gets_ml_kem() {
    for foreign in FOREIGN {
        for server in our_servers(AWS_LC.with(&[AWS_LC.hybrid_761, foreign, X25519MLKEM768])) {
            for client in [client, our_client, frugal_client] {
                let client = client(AWS_LC.with(&[foreign, X25519MLKEM768]));
                assert_settles(connect(&client, &*server), X25519MLKEM768, Full);
            }
            let only_foreign = client(AWS_LC.with(&[foreign]));
            assert_settles(connect(&only_foreign, &*server), foreign, Full);
        }
    }
}

#[test]
fn the_ml_kem_hybrid_that_rustls_does_not_list_counts_as_post_quantum() {
    #[derive(Debug)]
    struct Largest;

    impl SupportedKxGroup for Largest {
        fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
            unreachable!()
        }

        fn name(&self) -> NamedGroup {
            NamedGroup::secp384r1MLKEM1024
        }
    }

    let groups = [AWS_LC.hybrid_761, X25519MLKEM768, &Largest, X25519];
    let shares = KEY_SHARES.select_key_shares(Some(2), &groups);
    assert_eq!(shares, KeyShareSelection::new().with(2));
    let narrowed = without_groups_above_sntrup(AWS_LC.with(&groups));
    assert_eq!(narrowed.kx_groups.len(), 2);
}

#[test]
fn it_is_no_reason_to_remove_ml_kem() {
    for foreign in FOREIGN {
        let provider = without_groups_above_sntrup(AWS_LC.with(&[foreign, X25519MLKEM768]));
        let names = Vec::from_iter(provider.kx_groups.iter().map(|group| group.name()));
        assert_eq!(names, [NAME, NamedGroup::X25519MLKEM768]);
    }
}

#[test]
fn it_does_not_take_the_place_of_the_sntrup_share() {
    for foreign in FOREIGN {
        for client in [our_client, frugal_client] {
            let client = client(AWS_LC.with(&[foreign, AWS_LC.hybrid_761]));
            // The first leaves it as the client's hint.
            for group in [foreign, AWS_LC.hybrid_761] {
                assert_settles(
                    connect(&client, &server(AWS_LC.with(&[group]))),
                    group,
                    Full,
                );
            }
        }
    }
}
