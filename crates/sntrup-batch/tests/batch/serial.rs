//! A batch is the same as that many single keys, whatever the generator does.

use sntrup_arith::internal::Fastest;
use sntrup_batch::internal::generate_on;
use sntrup_batch::{Error, generate};
use sntrup_kem::DecapsulationKey;
use sntrup_kem::kem::KeyExport;

use sntrup_tests::backends;
use sntrup_tests::generators::{failing_at, logged, replay, shake, stuck};
use sntrup_tests::specification::{Specified, rejection_key};
use sntrup_tests::vectors::singular_samples;

test_each_set!(
    equals_serial_generation,
    skips_each_kind_of_singular_g,
    skips_a_singular_g_anywhere,
    keys_work_as_they_are_returned,
    a_failure_at_any_request_is_reported,
    a_stuck_generator_is_reported,
    an_absurd_size_is_an_error,
);

fn equals_serial_generation<P: Specified>() {
    let serial = Serial::new::<P>(131);
    // Long batches are made in chunks, so try both sides of each likely boundary.
    for n in (0..=9).chain([17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 131]) {
        serial.assert_batch_agrees::<P>(n);
    }
}

fn skips_each_kind_of_singular_g<P: Specified>() {
    let serial = Serial::new::<P>(5);
    for sample in singular_samples::<P>() {
        for index in [0, 2, 4] {
            let mut serial = serial.clone();
            serial.requests[index].insert(0, sample.clone());
            serial.assert_batch_agrees::<P>(5);
        }
    }
}

fn skips_a_singular_g_anywhere<P: Specified>() {
    let samples = singular_samples::<P>();
    let largest_factor = samples.last().unwrap();
    let mut serial = Serial::new::<P>(130);
    for index in [0, 31, 32, 33, 63, 64, 100, 127, 128, 129] {
        serial.requests[index].insert(0, largest_factor.clone());
    }
    serial.assert_batch_agrees::<P>(130);

    // Discarded samples in many keys must not add up to a stuck generator.
    for requests in &mut serial.requests {
        requests.splice(..0, samples.iter().cloned());
    }
    serial.assert_batch_agrees::<P>(1);
    serial.assert_batch_agrees::<P>(40);
}

/// Equal encodings say nothing of the transforms that keys keep.
fn keys_work_as_they_are_returned<P: Specified>() {
    let rng = &mut shake("use");
    for backend in backends::for_long_runs() {
        for n in [1, 2, 3, 67, 130] {
            for dk in generate_on::<P, Fastest>(backend, n, rng).unwrap() {
                let imported = DecapsulationKey::<P>::from_bytes(&dk.to_bytes()).unwrap();
                let (mut ct, sent) = dk
                    .encapsulation_key()
                    .encapsulate_secret_on(backend, rng)
                    .unwrap();
                assert_eq!(imported.decapsulate_secret(&ct).unwrap(), sent, "{backend}");
                assert_eq!(
                    dk.decapsulate_secret_on(backend, &ct).unwrap(),
                    sent,
                    "{backend}"
                );

                ct[0] ^= 1;
                let rejected = dk.decapsulate_secret_on(backend, &ct).unwrap();
                assert_eq!(
                    rejected.as_bytes()[..],
                    rejection_key::<P>(&dk.to_bytes(), &ct)
                );
            }
        }
    }
}

fn a_failure_at_any_request_is_reported<P: Specified>() {
    let failure = Some(Error::Kem(sntrup_kem::Error::Generator));
    let outcome = |n, index| generate::<P>(n, &mut failing_at(index, shake(SEED))).err();

    let requests = Serial::new::<P>(4).requests.concat().len();
    for index in 0..requests {
        assert_eq!(outcome(4, index), failure, "request {index}");
    }
    assert_eq!(outcome(4, requests), None);
    assert_eq!(outcome(140, 3 * 135), failure, "after the first chunk");
}

fn a_stuck_generator_is_reported<P: Specified>() {
    for sample in singular_samples::<P>() {
        // The late failure turns a loop with no limit into the wrong error.
        let result = generate::<P>(3, &mut failing_at(3000, stuck(&sample)));
        assert_eq!(
            result.unwrap_err(),
            Error::Kem(sntrup_kem::Error::StuckGenerator)
        );
    }
}

fn an_absurd_size_is_an_error<P: Specified>() {
    for n in [u64::MAX, 1 << 50, 1 << 40] {
        let n = usize::try_from(n).unwrap_or(usize::MAX);
        // An empty generator stops a batch that wrongly starts.
        let error = generate::<P>(n, &mut replay(&mut &[][..])).unwrap_err();
        assert!(
            matches!(error, Error::TooManyKeys { requested, .. } if requested == n),
            "{error:?}"
        );
        assert!(error.to_string().contains(&n.to_string()), "{error}");
    }
}

const SEED: &str = "batch";

/// Keys made one at a time, with the answers to the requests that each one made.
#[derive(Clone)]
struct Serial {
    keys: Vec<Vec<u8>>,
    requests: Vec<Vec<Vec<u8>>>,
}

impl Serial {
    fn new<P: Specified>(n: usize) -> Self {
        let mut rng = shake(SEED);
        let make_key = |_| {
            let mut log = Vec::new();
            let key = DecapsulationKey::<P>::try_from_rng(&mut logged(&mut log, &mut rng));
            (key.unwrap().to_bytes().to_vec(), log)
        };
        let (keys, requests) = (0..n).map(make_key).unzip();
        Self { keys, requests }
    }

    /// A batch of `n` gives the first `n` keys. It also makes the same requests, and so leaves any
    /// generator in the same state.
    #[track_caller]
    fn assert_batch_agrees<P: Specified>(&self, n: usize) {
        let requests = self.requests[..n].concat();
        let tape = requests.concat();
        for backend in backends::for_long_runs() {
            let mut log = Vec::new();
            let batch = generate_on::<P, Fastest>(
                backend,
                n,
                &mut logged(&mut log, replay(&mut &tape[..])),
            );
            let batch = batch.unwrap();
            assert!(log == requests, "requests of a batch of {n} on {backend}");
            assert_eq!(batch.len(), n);
            for (index, (key, expected)) in batch.iter().zip(&self.keys).enumerate() {
                assert!(
                    key.to_bytes()[..] == expected[..],
                    "key {index} of {n} on {backend}"
                );
            }
        }
    }
}
