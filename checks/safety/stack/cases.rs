//! The calls whose use of the stack is documented.

use std::path::Path;

use rustls::crypto::SupportedKxGroup;
use sntrup_batch::Pool;
use sntrup_kem::kem::{Decapsulate, Encapsulate, Kem, KeyExport};
use sntrup_kem::pkcs8::{EncodePrivateKey, LineEnding};
use sntrup_kem::{AnyDecapsulationKey, DecapsulationKey, ParameterSet, Set, SystemRng, boxed};
use sntrup_kem::{Sntrup653, Sntrup761, Sntrup857, Sntrup953, Sntrup1013, Sntrup1277};

use crate::c_library::{CLibrary, Function};
use crate::probe::Probe;
use crate::provider;

const DEGREES: &[u16] = &[653, 761, 857, 953, 1013, 1277];

/// Some calls, and the stack that each may use with its result.
pub struct Case {
    /// What is called.
    pub name: &'static str,
    /// The documented limit, in KiB.
    pub limit: usize,
    /// Makes the calls.
    pub run: Box<dyn Fn(&mut Probe)>,
}

impl Case {
    fn new(name: &'static str, limit: usize, run: impl Fn(&mut Probe) + 'static) -> Self {
        let run = Box::new(run);
        Self { name, limit, run }
    }
}

/// Every case, with these rustls groups and the provider and the C library in this directory.
pub fn cases(groups: Vec<&'static dyn SupportedKxGroup>, directory: &Path) -> Vec<Case> {
    let path = |name| directory.join(libloading::library_filename(name));
    let module = provider::Module::load(&path("sntrup_openssl"));
    let c_case = |name, limit, degrees: &'static [u16], probed: &'static [Function]| {
        let library = CLibrary::load(&path("sntrup_ffi"));
        Case::new(name, limit, move |probe| {
            degrees
                .iter()
                .for_each(|&p| library.exchange(p, probe, probed));
        })
    };
    vec![
        Case::new("OpenSSL provider, every group", 16, move |probe| {
            module.use_every_group(probe, TAKES)
        }),
        Case::new("rustls, every group", 16, move |probe| {
            groups.iter().for_each(|group| exchange(probe, *group));
        }),
        Case::new("Pool::take_boxed, every set", 16, |probe| {
            take_boxed::<Sntrup653>(probe);
            take_boxed::<Sntrup761>(probe);
            take_boxed::<Sntrup857>(probe);
            take_boxed::<Sntrup953>(probe);
            take_boxed::<Sntrup1013>(probe);
            take_boxed::<Sntrup1277>(probe);
        }),
        Case::new("boxes, and keys of any set", 16, |probe| {
            Set::ALL.into_iter().for_each(|set| use_any_set(probe, set));
            let public = [0; Sntrup1277::ENCAPSULATION_KEY_LEN];
            probe.measure(|| assert_ok(&boxed::encapsulate::<Sntrup1277>(&public, &mut SystemRng)));
        }),
        Case::new("the same under a passphrase", 16, use_a_passphrase),
        Case::new("Pool::take, sntrup1277", 48, |probe| {
            let pool = Pool::<Sntrup1277>::new();
            probe.measure(|| assert_ok(&pool.take()));
        }),
        encapsulation::<Sntrup761>("encapsulate from bytes, sntrup761", 24),
        encapsulation::<Sntrup1277>("encapsulate from bytes, sntrup1277", 48),
        decapsulation::<Sntrup761>("decapsulate from bytes, sntrup761", 28),
        decapsulation::<Sntrup1277>("decapsulate from bytes, sntrup1277", 48),
        Case::new("a key from bytes, sntrup1277", 72, |probe| {
            let sk = Sntrup1277::generate_keypair().0.to_bytes();
            probe.measure(|| assert_ok(&DecapsulationKey::<Sntrup1277>::from_bytes(&sk)));
        }),
        generation::<Sntrup761>("a lone key, sntrup761", 48),
        generation::<Sntrup1277>("a lone key, sntrup1277", 80),
        Case::new("the README's example, sntrup1277", 128, |probe| {
            probe.measure(readme_example)
        }),
        Case::new("SSH: Client::new", 64, |probe| {
            probe.measure(|| assert_ok(&sntrup_ssh::Client::new(&mut SystemRng)));
        }),
        Case::new("SSH: the other calls", 32, ssh_exchange),
        c_case(
            "C: key generation, every set",
            16,
            DEGREES,
            &[Function::Keypair],
        ),
        c_case("C: enc, sntrup761", 24, &[761], &[Function::Enc]),
        c_case("C: dec, sntrup761", 28, &[761], &[Function::Dec]),
        c_case(
            "C: enc and dec, every set",
            48,
            DEGREES,
            &[Function::Enc, Function::Dec],
        ),
    ]
}

fn encapsulation<P: ParameterSet>(name: &'static str, limit: usize) -> Case {
    let pk = vec![0; P::ENCAPSULATION_KEY_LEN];
    Case::new(name, limit, move |probe| {
        probe.measure(|| assert_ok(&sntrup_kem::encapsulate::<P>(&pk, &mut SystemRng)));
    })
}

fn decapsulation<P: ParameterSet>(name: &'static str, limit: usize) -> Case {
    let (sk, ct) = (
        P::generate_keypair().0.to_bytes(),
        vec![0; P::CIPHERTEXT_LEN],
    );
    Case::new(name, limit, move |probe| {
        probe.measure(|| assert_ok(&sntrup_kem::decapsulate::<P>(&sk, &ct)));
    })
}

fn generation<P: ParameterSet>(name: &'static str, limit: usize) -> Case {
    Case::new(name, limit, |probe| {
        probe.measure(|| assert_ok(&DecapsulationKey::<P>::try_from_rng(&mut SystemRng)));
    })
}

/// Borrows the result, since to unwrap it would make a second copy.
fn assert_ok<T, E>(result: &Result<T, E>) {
    assert!(std::hint::black_box(result).is_ok());
}

/// The README's example of the KEM, with the largest set.
pub fn readme_example() {
    let (dk, ek) = Sntrup1277::generate_keypair();
    let (ciphertext, sent) = ek.encapsulate();
    assert_eq!(dk.decapsulate(&ciphertext), sent);
}

/// Enough to take lone keys, to make batches of two and of three, and to take from stock.
const TAKES: usize = 11;

fn take_boxed<P: ParameterSet>(probe: &mut Probe) {
    let pool = Pool::<P>::new();
    for _ in 0..TAKES {
        probe.call(|| pool.take_boxed()).unwrap();
    }
}

/// Such a key goes through the calls of `boxed`.
fn use_any_set(probe: &mut Probe, set: Set) {
    type Key = AnyDecapsulationKey;
    probe.call(|| Key::from_seed(set, &[1; 32])).unwrap();
    let key = probe.call(|| Key::generate(set, &mut SystemRng)).unwrap();
    let bytes = probe.call(|| key.to_bytes());
    let key = probe.call(|| Key::from_bytes(&bytes)).unwrap();
    let text = probe.call(|| key.to_pkcs8_pem(LineEnding::LF)).unwrap();
    let key = probe.call(|| Key::from_pkcs8_pem(&text)).unwrap();
    let key = probe.call(|| key.clone());

    let answer = probe.call(|| key.encapsulation_key().encapsulate_secret(&mut SystemRng));
    let (ciphertext, sent) = answer.unwrap();
    assert_eq!(probe.call(|| key.decapsulate_secret(&ciphertext)), Ok(sent));
}

fn use_a_passphrase(probe: &mut Probe) {
    let key = AnyDecapsulationKey::from_seed(Set::Sntrup1277, &[1; 32]).unwrap();
    let text = probe
        .call(|| key.to_pkcs8_encrypted_pem("word", LineEnding::LF))
        .unwrap();
    let read = probe.call(|| AnyDecapsulationKey::from_pkcs8_encrypted_pem(&text, "word"));
    assert_eq!(read, Ok(key));
}

fn ssh_exchange(probe: &mut Probe) {
    let key = Pool::new().take_boxed().unwrap();
    let client = probe.call(|| sntrup_ssh::Client::from_key(key, &mut SystemRng));
    let client = client.unwrap();
    let answer = probe.call(|| sntrup_ssh::respond(client.share(), &mut SystemRng));
    let (reply, secret) = answer.unwrap();
    assert_eq!(probe.call(|| client.finish(&reply)), Ok(secret));
}

fn exchange(probe: &mut Probe, group: &dyn SupportedKxGroup) {
    for _ in 0..TAKES {
        let offer = probe.call(|| group.start()).unwrap();
        let answer = probe
            .call(|| group.start_and_complete(offer.pub_key()))
            .unwrap();
        let secret = probe.call(|| offer.complete(&answer.pub_key)).unwrap();
        assert_eq!(secret.secret_bytes(), answer.secret.secret_bytes());
    }
    assert!(probe.call(|| group.start_and_complete(&[])).is_err());
}
