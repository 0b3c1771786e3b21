//! Answers one request from a host that has the test vectors. `host/check.mjs` is the other end.
//!
//! A request is a byte for the set, a byte for the operation, and the operation's inputs, with its
//! random bytes last. The answer is the operation's outputs.

#![cfg_attr(not(target_family = "wasm"), no_std)]
#![no_main]

#[cfg_attr(target_os = "none", path = "cortex_m.rs")]
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_family = "wasm", path = "wasm.rs")]
mod machine;
#[cfg(feature = "planted-faults")]
mod planted;

use core::convert::Infallible;
use core::hint::black_box;

use machine::{read, write};
use sntrup_kem::kem::{Key, KeyExport};
use sntrup_kem::rand_core::{TryCryptoRng, TryRng, utils};
use sntrup_kem::{Ciphertext, DecapsulationKey, EncapsulationKey, ParameterSet};

fn answer() {
    trace_begins();
    match read_byte() {
        #[cfg(feature = "sntrup653")]
        0 => operate::<sntrup_kem::Sntrup653>(),
        #[cfg(feature = "sntrup761")]
        1 => operate::<sntrup_kem::Sntrup761>(),
        #[cfg(feature = "sntrup857")]
        2 => operate::<sntrup_kem::Sntrup857>(),
        #[cfg(feature = "sntrup953")]
        3 => operate::<sntrup_kem::Sntrup953>(),
        #[cfg(feature = "sntrup1013")]
        4 => operate::<sntrup_kem::Sntrup1013>(),
        #[cfg(feature = "sntrup1277")]
        5 => operate::<sntrup_kem::Sntrup1277>(),
        #[cfg(feature = "planted-faults")]
        6 => planted::operate(),
        #[cfg(feature = "ssh")]
        7 => ssh(),
        _ => panic!("no such set"),
    }
    trace_ends();
}

// Marks for `host/trace.mjs`. Their bodies differ so that the compiler does not merge them.

#[inline(never)]
fn trace_begins() {
    black_box(true);
}

#[inline(never)]
fn trace_ends() {
    black_box(false);
}

/// The operations are not inlined, so that each is charged for its own stack alone. They borrow
/// their keys from the `Result`, because `unwrap` would make room for a second copy.
#[cfg_attr(feature = "ssh", allow(dead_code, reason = "SSH's build names no set"))]
fn operate<P: ParameterSet>() {
    match read_byte() {
        b'k' => generate::<P>(),
        b'e' => encapsulate::<P>(),
        b'd' => decapsulate::<P>(),
        #[cfg(feature = "every-set")]
        b'n' => write(sntrup_kem::Backend::detect().name().as_bytes()),
        #[cfg(feature = "batch")]
        b'b' => generate_batch::<P>(),
        #[cfg(all(feature = "batch", target_family = "wasm"))]
        b'p' => machine::exchange_from_a_pool::<P>(),
        _ => panic!("no such operation"),
    }
}

#[inline(never)]
fn generate<P: ParameterSet>() {
    let dk = DecapsulationKey::<P>::try_from_rng(&mut Replay);
    write(&dk.as_ref().unwrap().to_bytes());
}

#[inline(never)]
fn encapsulate<P: ParameterSet>() {
    let mut encoded = Key::<EncapsulationKey<P>>::default();
    read(&mut encoded);
    let sent = sntrup_kem::encapsulate::<P>(&encoded, &mut Replay);
    let (ciphertext, secret) = sent.as_ref().unwrap();
    write(ciphertext);
    write(secret.as_bytes());
}

#[inline(never)]
fn decapsulate<P: ParameterSet>() {
    let mut encoded = Key::<DecapsulationKey<P>>::default();
    let mut ciphertext = Ciphertext::<P>::default();
    read(&mut encoded);
    read(&mut ciphertext);
    let secret = sntrup_kem::decapsulate::<P>(&encoded, &ciphertext);
    write(secret.unwrap().as_bytes());
}

#[cfg(feature = "batch")]
#[inline(never)]
fn generate_batch<P: ParameterSet>() {
    for dk in &sntrup_batch::generate::<P>(read_byte().into(), &mut Replay).unwrap() {
        write(&dk.to_bytes());
    }
}

#[cfg(feature = "ssh")]
#[inline(never)]
fn ssh() {
    let client = sntrup_ssh::Client::new(&mut Replay).unwrap();
    let (reply, _) = sntrup_ssh::respond(client.share(), &mut Replay).unwrap();
    write(client.finish(&reply).unwrap().as_bytes());
}

fn read_byte() -> u8 {
    let mut byte = [0];
    read(&mut byte);
    byte[0]
}

/// Takes its bytes from the request.
struct Replay;

impl TryRng for Replay {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Infallible> {
        read(out);
        Ok(())
    }
}

impl TryCryptoRng for Replay {}
