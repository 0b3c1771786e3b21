//! Calls whose use of the stack is documented, for a check and a benchmark to run on fibres.

mod provider;

use std::hint::black_box;
use std::path::Path;

use rustls::crypto::SupportedKxGroup;
use sntrup_batch::Pool;
use sntrup_kem::kem::{Decapsulate, Encapsulate, Kem, KeyExport};
use sntrup_kem::{DecapsulationKey, ParameterSet, SystemRng};
use sntrup_kem::{Sntrup653, Sntrup761, Sntrup857, Sntrup953, Sntrup1013, Sntrup1277};

/// Some calls, and the stack that they may use. That includes their results.
#[expect(missing_debug_implementations, reason = "holds a closure")]
pub struct Case {
    /// What is called.
    pub name: &'static str,
    /// The documented limit, in KiB.
    pub limit: usize,
    /// Makes the calls.
    pub run: Box<dyn FnMut()>,
}

impl Case {
    fn new<T>(name: &'static str, limit: usize, mut calls: impl FnMut() -> T + 'static) -> Self {
        let run = Box::new(move || _ = black_box(&calls()));
        Self { name, limit, run }
    }
}

/// Every case, with these rustls groups and the provider's module at this path.
///
/// # Panics
///
/// If the module does not load. The cases panic if a call fails.
pub fn cases(groups: Vec<&'static dyn SupportedKxGroup>, module: &Path) -> Vec<Case> {
    let module = provider::Module::load(module);
    let key = DecapsulationKey::<Sntrup761>::try_from_rng(&mut SystemRng).unwrap();
    let (pk, sk) = (key.encapsulation_key().to_bytes(), key.to_bytes());
    let (ct, _) = key.encapsulation_key().encapsulate();
    vec![
        Case::new("OpenSSL provider, every group", 16, move || {
            module.use_every_group()
        }),
        Case::new("rustls, every group", 16, move || {
            groups.iter().copied().for_each(exchange)
        }),
        Case::new("Pool::take_boxed, every set", 16, || {
            take_boxed::<Sntrup653>();
            take_boxed::<Sntrup761>();
            take_boxed::<Sntrup857>();
            take_boxed::<Sntrup953>();
            take_boxed::<Sntrup1013>();
            take_boxed::<Sntrup1277>();
        }),
        Case::new("Pool::take, sntrup1277", 64, || {
            black_box(&Pool::<Sntrup1277>::new().take())
                .as_ref()
                .unwrap();
        }),
        Case::new("encapsulate from bytes, sntrup761", 24, move || {
            black_box(&sntrup_kem::encapsulate::<Sntrup761>(&pk, &mut SystemRng))
                .as_ref()
                .unwrap();
        }),
        Case::new("decapsulate from bytes, sntrup761", 28, move || {
            sntrup_kem::decapsulate::<Sntrup761>(&sk, &ct).unwrap();
        }),
        Case::new("a lone key, sntrup761", 48, || {
            black_box(&DecapsulationKey::<Sntrup761>::try_from_rng(&mut SystemRng))
                .as_ref()
                .unwrap();
        }),
        Case::new("the README's example, sntrup1277", 128, readme_example),
    ]
}

/// The README's example of the KEM, with the largest set.
///
/// # Panics
///
/// If the two ends disagree.
pub fn readme_example() {
    let (dk, ek) = Sntrup1277::generate_keypair();
    let (ciphertext, sent) = ek.encapsulate();
    assert_eq!(dk.decapsulate(&ciphertext), sent);
}

/// Enough to take a lone key, to make batches of two and of four, and to take from stock.
const TAKES: usize = 5;

fn take_boxed<P: ParameterSet>() {
    let pool = Pool::<P>::new();
    for _ in 0..TAKES {
        pool.take_boxed().unwrap();
    }
}

fn exchange(group: &dyn SupportedKxGroup) {
    for _ in 0..TAKES {
        let offer = group.start().unwrap();
        let answer = group.start_and_complete(offer.pub_key()).unwrap();
        let secret = offer.complete(&answer.pub_key).unwrap();
        assert_eq!(secret.secret_bytes(), answer.secret.secret_bytes());
    }
    assert!(group.start_and_complete(&[]).is_err());
}
