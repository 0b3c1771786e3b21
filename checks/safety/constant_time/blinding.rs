//! The one polynomial that key generation makes public must be blinded.
//!
//! The tools believe whatever the hook tells them. So the hook looks first, and a polynomial that is
//! plainly not uniform stays secret.

#![expect(unsafe_code, reason = "the hook")]

use std::array::from_fn;
use std::sync::Mutex;

use chacha20::ChaCha12Rng;
use rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha512};
use sntrup_arith::internal::{Arithmetic, Fact, Fastest, Layout, zeros};
use sntrup_arith::{R3, Ring, Ring761, Rq};
use sntrup_batch::internal::generate_on;
use sntrup_kem::kem::KeyExport;
use sntrup_kem::{Backend, ParameterSet};

use super::operations::SecretRng;
use super::valgrind::{is_watched, mark_public, mark_secret, record};

static LAST: Mutex<Vec<i16>> = Mutex::new(Vec::new());

/// The hook that `sntrup-arith` calls when built with `--cfg sntrup_valgrind`.
#[unsafe(no_mangle)]
fn sntrup_publish(fact: Fact, lanes: &mut [i16]) {
    if is_watched() {
        let mut copy = lanes.to_vec();
        mark_public(&mut copy[..]);
        // Over half of a uniform polynomial's coefficients are this large, and none of a bare 3f's.
        if 3 * copy.iter().filter(|c| c.abs() > 1000).count() > copy.len() {
            record(fact);
            mark_public(lanes);
        }
        *LAST.lock().unwrap() = copy;
    }
}

pub fn run() {
    each_set!(check());
}

/// The public product is that of every `3f` and the documented blind, at either width.
fn check<P: ParameterSet>() {
    let p = P::Ring::P;
    for (backend, count) in [(Backend::detect(), 1), (Backend::TWIN, 2)] {
        let keys = generate_on::<P, Fastest>(backend, count, &mut SecretRng::new()).unwrap();
        let mut keys = Vec::from_iter(keys.iter().map(|key| key.to_bytes().to_vec()));
        keys.iter_mut().for_each(|key| mark_public(&mut key[..]));

        let mut product = blind::<P>(&keys);
        for key in &keys {
            let three_f = (0..p).map(|i| 3 * (i16::from((key[i / 4] >> (2 * (i % 4))) & 3) - 1));
            let three_f = Rq::from_coefficients(&Vec::from_iter(three_f)).unwrap();
            product = product.mul(backend, &three_f);
        }
        assert!(
            LAST.lock().unwrap()[..p] == *product.coefficients(),
            "{} on {backend}",
            P::NAME
        );
    }
}

/// The blind of a batch, from its keys' bytes and by the `sha2` and `chacha20` crates.
fn blind<P: ParameterSet>(keys: &[Vec<u8>]) -> Rq<P::Ring> {
    let hash =
        |parts: &[&[u8]]| <[u8; 32]>::try_from(&Sha512::digest(parts.concat())[..32]).unwrap();
    let (p, q, packed) = (P::Ring::P, P::Ring::Q, P::Ring::P.div_ceil(4));
    let mut sum = [0u8; 32];
    for key in keys {
        let rho_hash = hash(&[
            &[3],
            &key[2 * packed + P::ENCAPSULATION_KEY_LEN..][..packed],
        ]);
        sum = from_fn(|i| sum[i].wrapping_add(rho_hash[i]));
    }
    let mut stream = ChaCha12Rng::from_seed(hash(&[&[5], &sum, &keys[0][..78]]));

    // Eight blocks go side by side, and a run that ends early takes their last words.
    let coefficients = (0..p).map(|i| {
        let word = if i / 8 < p / 8 { i / 8 % 16 } else { 15 };
        stream.set_stream((i / 128) as u64);
        stream.set_word_pos((16 * (i % 8) + word) as u128);
        ((u64::from(stream.next_u32()) * q as u64) >> 32) as i16 - q / 2
    });
    Rq::from_coefficients(&Vec::from_iter(coefficients)).unwrap()
}

/// Inverts a `3f` as key generation would if it forgot the blind.
pub fn planted() {
    let f = Vec::from_iter((0..Ring761::P).map(|i| [1, 0, -1, 0, 0][i * i % 7 % 5]));
    let mut f = R3::<Ring761>::from_coefficients(&f).unwrap();
    mark_secret(&mut f);
    let scratch = &mut zeros::<<Ring761 as Layout>::InversionRows>();
    let (mut ring, mut three_f) = (
        Arithmetic::<Ring761>::new(Backend::detect(), scratch),
        Rq::zero(),
    );
    ring.triple(&f, &mut three_f);
    ring.invert_blinded(&mut three_f, &mut Rq::zero());
}
