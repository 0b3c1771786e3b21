//! Faults that the checks must catch. Each comes with a real encapsulation to an sntrup761 key.

use core::hint::black_box;

use sntrup_kem::kem::Key;
use sntrup_kem::lend::{Place, Stack};
use sntrup_kem::{EncapsulationKey, Error, Sntrup761};

use crate::machine::{read, write};
use crate::{Replay, read_byte};

pub fn operate() {
    let fault = match read_byte() {
        b'b' => branch,
        b'f' => frame_below_the_sweep,
        _ => division,
    };
    let mut encoded = Key::<EncapsulationKey<Sntrup761>>::default();
    read(&mut encoded);
    let sent = Stack::<Sntrup761>::encapsulate(&encoded[..], &mut Replay, |_, secret, _| {
        fault(secret.as_bytes());
        Ok::<_, Error>(())
    });
    sent.unwrap();
}

/// Either way runs as many instructions, so only their addresses tell.
#[inline(never)]
fn branch(secret: &[u8; 32]) {
    for byte in secret {
        if byte & 1 == 0 { even() } else { odd() }
    }
}

#[inline(never)]
fn even() {
    black_box(2);
}

#[inline(never)]
fn odd() {
    black_box(3);
}

#[inline(never)]
fn frame_below_the_sweep(secret: &[u8; 32]) {
    black_box(&mut [*secret; 512]);
}

#[inline(never)]
fn division(secret: &[u8; 32]) {
    write(&[secret[0] / secret[1]]);
}
