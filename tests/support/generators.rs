//! Generators whose output a test can predict, script or break.

use std::convert::Infallible;
use std::error::Error;
use std::io::{self, Read};

use aes::Aes256;
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use rand_core::utils::next_word_via_fill;
use rand_core::{CryptoRng, TryCryptoRng, TryRng};
use shake::{ExtendableOutput, Shake128, Update, XofReader};

/// The output of SHAKE128 on `label`, read in order.
#[inline(never)]
pub fn shake(label: &str) -> impl CryptoRng + use<> {
    let mut reader = Shake128::default().chain(label).finalize_xof();
    // Boxed, so that SHAKE is compiled here, where it is optimised.
    infallible(Box::new(move |out: &mut [u8]| reader.read(out)) as Box<dyn FnMut(&mut [u8]) + Send>)
}

/// The AES-256 CTR-DRBG of NIST's submission harness. Its output depends on the request sizes.
pub fn nist_drbg(seed: [u8; 48]) -> impl CryptoRng {
    // The state is an AES key followed by a big-endian counter.
    fn draw(state: &mut [u8; 48], out: &mut [u8]) {
        let cipher = Aes256::new_from_slice(&state[..32]).unwrap();
        let mut counter = u128::from_be_bytes(*state.last_chunk().unwrap());
        let mut next_state = [0; 48];
        for chunk in out.chunks_mut(16).chain(next_state.chunks_mut(16)) {
            counter = counter.wrapping_add(1);
            let mut block = counter.to_be_bytes().into();
            cipher.encrypt_block(&mut block);
            chunk.copy_from_slice(&block[..chunk.len()]);
        }
        *state = next_state;
    }

    let mut state = [0; 48];
    draw(&mut state, &mut []);
    state.iter_mut().zip(seed).for_each(|(a, b)| *a ^= b);
    infallible(move |out| draw(&mut state, out))
}

/// Hands out `tape` from the front, and fails when it runs out.
pub fn replay(tape: &mut &[u8]) -> impl TryCryptoRng {
    FromFn(|out: &mut [u8]| tape.read_exact(out))
}

/// Repeats `pattern` in every request.
pub fn stuck(pattern: &[u8]) -> impl CryptoRng {
    infallible(|out| {
        for (byte, value) in out.iter_mut().zip(pattern.iter().cycle()) {
            *byte = *value;
        }
    })
}

/// Fails at request number `index`, counted from 0, and at no other.
pub fn failing_at(index: usize, mut inner: impl CryptoRng) -> impl TryCryptoRng {
    let mut requests = 0..;
    FromFn(move |out: &mut [u8]| {
        if requests.next() == Some(index) {
            return Err(io::Error::other("no entropy"));
        }
        inner.fill_bytes(out);
        Ok(())
    })
}

/// Adds the answer to each request to `log`.
pub fn logged(log: &mut Vec<Vec<u8>>, mut inner: impl TryCryptoRng) -> impl CryptoRng {
    infallible(move |out| {
        inner.try_fill_bytes(out).unwrap();
        log.push(out.to_vec());
    })
}

/// The next `len` bytes of `rng`, in one request.
pub fn bytes(rng: &mut impl CryptoRng, len: usize) -> Vec<u8> {
    let mut out = vec![0; len];
    rng.fill_bytes(&mut out);
    out
}

/// Answers each request with `fill`.
pub fn infallible(mut fill: impl FnMut(&mut [u8])) -> impl CryptoRng {
    FromFn(move |out: &mut [u8]| {
        fill(out);
        Ok::<_, Infallible>(())
    })
}

struct FromFn<F>(F);

impl<E: Error, F: FnMut(&mut [u8]) -> Result<(), E>> TryRng for FromFn<F> {
    type Error = E;

    fn try_next_u32(&mut self) -> Result<u32, E> {
        next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, E> {
        next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), E> {
        self.0(out)
    }
}

impl<F> TryCryptoRng for FromFn<F> where Self: TryRng {}
