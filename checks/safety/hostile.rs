//! Every operation of every set, on a stack of a given size.

use std::hash::{DefaultHasher, Hasher};
use std::thread;

use chacha20::ChaCha12Rng;
use rand_core::SeedableRng;
use sntrup_arith::internal::Fastest;
use sntrup_batch::Pool;
use sntrup_batch::internal::generate_on;
use sntrup_kem::kem::{Decapsulate, Encapsulate, KeyExport};
use sntrup_kem::{Backend, DecapsulationKey, EncapsulationKey, ParameterSet};

/// Prints the default back end and a digest of the results, which must be the same on every CPU.
pub fn run(stack_kib: usize) {
    let work = || {
        let mut digests = Backend::available().map(|backend| {
            let mut digest = DefaultHasher::new();
            each_set!(exercise(backend, &mut digest));
            digest.finish()
        });
        let first = digests.next().unwrap();
        assert!(digests.all(|digest| digest == first));
        first
    };
    let thread = thread::Builder::new()
        .stack_size(stack_kib << 10)
        .spawn(work);
    println!(
        "{} {:016x}",
        Backend::detect(),
        thread.unwrap().join().unwrap()
    );
}

/// Calls `operation` in a frame of its own, so that the keys of several do not add up.
#[inline(never)]
fn alone<T>(operation: impl FnOnce() -> T) -> T {
    operation()
}

fn exercise<P: ParameterSet>(backend: Backend, digest: &mut DefaultHasher) {
    let rng = &mut ChaCha12Rng::from_seed([2; 32]);
    alone(|| {
        let key = DecapsulationKey::<P>::try_from_rng_on(backend, rng);
        digest.write(&key.as_ref().unwrap().to_bytes());
    });
    alone(|| digest.write(&P::generate_keypair_from_rng(rng).0.to_bytes()));
    alone(|| assert!(Pool::<P>::new().take().is_ok()));

    let keys = alone(|| generate_on::<P, Fastest>(backend, 5, rng).unwrap());
    let key = &keys[4];
    alone(|| {
        let imported = DecapsulationKey::<P>::from_bytes_on(backend, &key.to_bytes());
        assert_eq!(imported.as_ref(), Ok(key));
    });
    alone(|| {
        let public = key.encapsulation_key().as_bytes();
        let public = EncapsulationKey::<P>::from_bytes_on(backend, public).unwrap();
        let (ciphertext, sent) = public.encapsulate_secret_on(backend, rng).unwrap();
        assert_eq!(
            key.decapsulate_secret_on(backend, &ciphertext).unwrap(),
            sent
        );
        digest.write(sent.as_bytes());
    });

    // The traits run on the detected back end, and need a key in its form.
    let key = &alone(|| sntrup_batch::generate::<P>(1, rng).unwrap())[0];
    alone(|| {
        let (ciphertext, sent) = key.encapsulation_key().encapsulate_with_rng(rng);
        assert_eq!(key.decapsulate(&ciphertext), sent);
        digest.write(&sent);
    });
}
