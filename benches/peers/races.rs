//! Who races whom.

use aws_lc_rs::agreement::{ECDH_P256, X25519};
use rustls::crypto::SupportedKxGroup;
use rustls::crypto::aws_lc_rs::kx_group::X25519MLKEM768;
use rustls_sntrup::{Group, X25519_SNTRUP761};
use sntrup_batch::{Pool, PoolOptions};
use sntrup_kem::ParameterSet;

use crate::aws_lc;
use crate::implementation::{BATCH, Contender, Operation};
use sntrup_bench_support::measure::Work;

/// One operation of ours, against its rivals.
pub struct Race {
    pub title: String,
    pub ours: Work,
    pub rivals: Vec<Rival>,
}

pub type Rival = (&'static str, Work);

/// Whole exchanges through a rustls group, as a program makes them.
pub fn in_production<P: ParameterSet>(
    pooled: &'static dyn SupportedKxGroup,
    peers: &[&dyn Contender],
) -> [Race; 2] {
    let unpooled = Box::leak(Box::new(Pool::<P>::with_options(
        PoolOptions::new().unpooled(),
    )));
    let lone = Box::leak(Box::new(Group::pure(pooled.name().into(), unpooled)));
    let race = |title, group, operation| Race {
        title: format!("{} {title}", P::NAME),
        ours: exchanges(group),
        rivals: other_schemes()
            .into_iter()
            .chain(rivals(peers, operation))
            .collect(),
    };
    [
        race("whole exchange, rustls", pooled, Operation::Exchange),
        race(
            "whole exchange, rustls, lone key",
            lone,
            Operation::ExchangeWithLoneKey,
        ),
    ]
}

/// Both groups have AWS-LC's X25519.
pub fn hybrid() -> Race {
    Race {
        title: "x25519_sntrup761 whole exchange, rustls".into(),
        ours: exchanges(X25519_SNTRUP761),
        rivals: vec![("AWS-LC X25519MLKEM768", exchanges(X25519MLKEM768))],
    }
}

/// Each operation of the KEM, against the same in other implementations.
pub fn by_operation(set: &str, ours: &dyn Contender, peers: &[&dyn Contender]) -> Vec<Race> {
    let race = |(operation, title)| Race {
        title: format!("{set} {title}"),
        ours: ours.work(operation),
        rivals: rivals(peers, operation),
    };
    Operation::ALL.map(race).into()
}

fn rivals(peers: &[&dyn Contender], operation: Operation) -> Vec<Rival> {
    peers
        .iter()
        .map(|peer| (peer.name(), peer.work(operation)))
        .collect()
}

/// Whole exchanges that serve as a measure.
fn other_schemes() -> Vec<Rival> {
    vec![
        #[cfg(target_arch = "x86_64")]
        ("graviola ML-KEM-768", crate::fastest::graviola_ml_kem_768()),
        #[cfg(target_arch = "x86_64")]
        ("libcrux ML-KEM-768", crate::fastest::libcrux_ml_kem_768()),
        ("AWS-LC ML-KEM-768", aws_lc::ml_kem_768()),
        #[cfg(target_arch = "x86_64")]
        ("graviola X25519", crate::fastest::graviola_x25519()),
        ("AWS-LC X25519", aws_lc::diffie_hellman(&X25519)),
        ("AWS-LC P-256", aws_lc::diffie_hellman(&ECDH_P256)),
    ]
}

/// As many exchanges as a batch has keys, so that every sample pays for the keys that it uses.
fn exchanges(group: &'static dyn SupportedKxGroup) -> Work {
    Work::new(BATCH, move || {
        for _ in 0..BATCH {
            let offer = group.start().unwrap();
            let answer = group.start_and_complete(offer.pub_key()).unwrap();
            let secret = offer.complete(&answer.pub_key).unwrap();
            assert_eq!(secret.secret_bytes(), answer.secret.secret_bytes());
        }
    })
}
