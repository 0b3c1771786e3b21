//! The classical part, which ends each message. `x25519_dalek` leaves temporaries on the stack, so
//! all of this runs inside a guard.

use rand_core::TryCryptoRng;
use sntrup_arith::internal::{Fact, declassify};
use x25519_dalek::{PublicKey, SharedSecret, StaticSecret};

use crate::error::Error;

/// Bytes in a public key.
pub(crate) const LEN: usize = 32;

pub(crate) fn generate(rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<StaticSecret, Error> {
    let mut bytes = [0; LEN];
    let drawn = rng.try_fill_bytes(&mut bytes);
    drawn.map_err(|_| sntrup_kem::Error::Generator)?;
    Ok(bytes.into())
}

pub(crate) fn agree(key: &StaticSecret, peer: &PublicKey) -> Result<SharedSecret, Error> {
    let secret = key.diffie_hellman(peer);
    let bits = secret.as_bytes().iter().fold(0, |bits, byte| bits | byte);
    if !declassify(Fact::LowOrderPoint, bits.into()) {
        return Err(Error::LowOrderPoint);
    }
    Ok(secret)
}

/// The message of `N` bytes that has this sntrup part and then `key`'s public key.
pub(crate) fn join<const N: usize>(sntrup: &[u8], key: &StaticSecret) -> [u8; N] {
    let mut message = [0; N];
    let (first, last) = message.split_at_mut(N - LEN);
    first.copy_from_slice(sntrup);
    last.copy_from_slice(PublicKey::from(key).as_bytes());
    message
}

/// The two parts of a message that should have `expected` bytes.
pub(crate) fn split(message: &[u8], expected: usize) -> Result<(&[u8], PublicKey), Error> {
    let found = message.len();
    match message.split_last_chunk() {
        Some((sntrup, point)) if found == expected => Ok((sntrup, PublicKey::from(*point))),
        _ => Err(Error::Length { expected, found }),
    }
}
