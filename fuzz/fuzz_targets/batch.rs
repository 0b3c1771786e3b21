//! A batch is the same as that many single keys, whatever the generator does.

#![no_main]

use arbitrary::Arbitrary;
use libfuzzer_sys::fuzz_target;
use sntrup_arith::internal::Fastest;
use sntrup_arith::{Backend, Ring};
use sntrup_batch::internal::generate_on;
use sntrup_fuzz::{Script, Set, noise, observe, with_set};
use sntrup_kem::kem::KeyExport;
use sntrup_kem::{DecapsulationKey, ParameterSet};

#[derive(Arbitrary, Debug)]
struct Input {
    set: Set,
    portable: bool,
    size: u16,
    script: Script,
}

impl Input {
    /// Mostly a few keys, on either back end. Batches long enough to be split are slow, so they
    /// are rare and take the fastest.
    fn batch(&self) -> (usize, Backend) {
        match usize::from(self.size) {
            size @ 20_000..20_300 => (size - 20_000, Backend::detect()),
            size if self.portable => (size % 10, Backend::PORTABLE),
            size => (size % 10, Backend::detect()),
        }
    }
}

fuzz_target!(|input: Input| with_set!(input.set, check(&input)));

fn check<P: ParameterSet>(input: &Input) {
    let (n, backend) = input.batch();
    let [mut batch_rng, mut serial_rng] = [(); 2].map(|()| input.script.generator(P::Ring::P));
    let batch = generate_on::<P, Fastest>(backend, n, &mut batch_rng);
    let serial: Result<Vec<_>, _> = (0..n)
        .map(|_| DecapsulationKey::<P>::try_from_rng(&mut serial_rng))
        .collect();
    assert_eq!(batch_rng.requests, serial_rng.requests);

    match (batch, serial) {
        (Ok(batch), Ok(serial)) => {
            assert_eq!(batch.len(), serial.len());
            for (key, expected) in batch.iter().zip(&serial) {
                assert_eq!(observe(&key.to_bytes()), expected.to_bytes()[..]);
                assert_behave_alike(backend, key, expected);
            }
        }
        (batch, serial) => assert_eq!(batch.err(), serial.err().map(Into::into)),
    }
}

/// Equal encodings say nothing of the transforms and the hash of `ρ` that keys keep.
fn assert_behave_alike<P: ParameterSet>(
    backend: Backend,
    key: &DecapsulationKey<P>,
    expected: &DecapsulationKey<P>,
) {
    let public = expected.encapsulation_key();
    let (mut ciphertext, sent) = public.encapsulate_secret(&mut noise(0)).unwrap();
    assert_eq!(key.decapsulate_secret_on(backend, &ciphertext), Ok(sent));

    ciphertext[0] ^= 1;
    let rejection = expected.decapsulate_secret(&ciphertext);
    assert_eq!(key.decapsulate_secret_on(backend, &ciphertext), rejection);
}
