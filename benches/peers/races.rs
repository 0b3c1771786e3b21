//! Who races whom, and the targets: our time as a fraction of theirs.

use aws_lc_rs::agreement::{ECDH_P256, X25519};

use crate::aws_lc;
use crate::implementation::Contender;
use crate::implementation::Operation::{self, *};
use crate::measure::Work;

/// One operation of ours, against its rivals.
pub struct Race {
    pub title: String,
    pub ours: Work,
    /// Other implementations, doing the same.
    pub peers: Vec<Rival>,
    /// The target against whichever peer is fastest.
    pub of_fastest: Option<f64>,
    /// Other work that serves as a measure.
    pub yardsticks: Vec<Rival>,
}

pub struct Rival {
    pub name: &'static str,
    pub work: Work,
    pub target: Option<f64>,
}

/// The implementations of one parameter set.
pub struct Field<'a> {
    pub set: &'static str,
    pub ours: &'a dyn Contender,
    pub sntrup: &'a dyn Contender,
    pub pqcrypto: &'a dyn Contender,
    pub library: Option<&'a dyn Contender>,
}

/// The targets of one race.
#[derive(Default)]
struct Targets {
    fastest: Option<f64>,
    sntrup: Option<f64>,
    pqcrypto: Option<f64>,
    pqcrypto_decapsulation: Option<f64>,
    x25519: Option<f64>,
    ml_kem: Option<f64>,
}

macro_rules! targets {
    ($($rival:ident: $ratio:literal),*) => {
        Targets { $($rival: Some($ratio),)* ..Targets::default() }
    };
}

fn targets_for_761(operation: Operation) -> Targets {
    match operation {
        Exchange => targets!(fastest: 0.75, x25519: 0.60, ml_kem: 1.05),
        KeyInBatch => targets!(fastest: 0.70, pqcrypto: 0.08),
        KeyAlone => targets!(fastest: 0.90, pqcrypto: 0.55),
        EncapsulateFromBytes => targets!(fastest: 0.90, sntrup: 0.58),
        DecapsulateParsed => targets!(fastest: 0.80, pqcrypto: 0.73),
        _ => targets!(),
    }
}

fn targets_for_other_sets(operation: Operation) -> Targets {
    match operation {
        KeyInBatch => targets!(pqcrypto: 0.16),
        KeyAlone => targets!(fastest: 1.0, pqcrypto: 0.95),
        // Its encapsulation mostly waits for the OS's randomness, so it is no measure.
        EncapsulateFromBytes => targets!(fastest: 1.0, pqcrypto_decapsulation: 0.70),
        DecapsulateParsed => targets!(fastest: 1.0, pqcrypto: 1.0),
        _ => targets!(),
    }
}

impl Field<'_> {
    pub fn races(&self) -> Vec<Race> {
        Operation::ALL
            .map(|(operation, title)| self.race(operation, title))
            .into()
    }

    fn race(&self, operation: Operation, title: &str) -> Race {
        let targets = match self.set {
            "sntrup761" => targets_for_761(operation),
            _ => targets_for_other_sets(operation),
        };

        let mut peers = Vec::from_iter(self.library.map(|library| peer(library, operation, None)));
        peers.push(peer(self.sntrup, operation, targets.sntrup));
        peers.push(peer(self.pqcrypto, operation, targets.pqcrypto));

        let mut yardsticks = Vec::new();
        let mut add = |name, work, target| yardsticks.push(Rival { name, work, target });
        if let Exchange | ExchangeWithOsRandomness = operation {
            add("AWS-LC ML-KEM-768", aws_lc::ml_kem_768(), targets.ml_kem);
            add(
                "AWS-LC X25519",
                aws_lc::diffie_hellman(&X25519),
                targets.x25519,
            );
            add("AWS-LC P-256", aws_lc::diffie_hellman(&ECDH_P256), None);
        }
        if let target @ Some(_) = targets.pqcrypto_decapsulation {
            add(
                "pqcrypto decapsulation",
                self.pqcrypto.work(DecapsulateParsed),
                target,
            );
        }

        Race {
            title: format!("{} {title}", self.set),
            ours: self.ours.work(operation),
            peers,
            of_fastest: targets.fastest,
            yardsticks,
        }
    }
}

/// Our portable back end must be no slower than the peer's scalar code, at anything.
pub fn portable(set: &str, ours: &dyn Contender, scalar: &dyn Contender) -> Vec<Race> {
    let race = |(operation, title)| Race {
        title: format!("{set} {title}"),
        ours: ours.work(operation),
        peers: vec![peer(scalar, operation, Some(1.0))],
        of_fastest: None,
        yardsticks: Vec::new(),
    };
    Operation::ALL.map(race).into()
}

fn peer(contender: &dyn Contender, operation: Operation, target: Option<f64>) -> Rival {
    Rival {
        name: contender.name(),
        work: contender.work(operation),
        target,
    }
}
