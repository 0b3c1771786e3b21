//! The classical part, which ends each message. `x25519_dalek` leaves temporaries on the stack, so
//! all of this runs inside a guard.

use rand_core::TryCryptoRng;
use sntrup_arith::internal::{Fact, declassify};
use x25519_dalek::{PublicKey, SharedSecret, StaticSecret};

use crate::error::Error;

/// Bytes in a public key.
pub(crate) const LEN: usize = 32;

// These give no `Error`, which would share its bytes with a secret and carry them past the sweep.

/// `None` if `rng` fails.
pub(crate) fn generate(rng: &mut (impl TryCryptoRng + ?Sized)) -> Option<StaticSecret> {
    let mut bytes = [0; LEN];
    rng.try_fill_bytes(&mut bytes).ok()?;
    Some(bytes.into())
}

/// `None` if the secret is all zeros.
pub(crate) fn agree(key: &StaticSecret, peer: &[u8; LEN]) -> Option<SharedSecret> {
    let secret = key.diffie_hellman(&(*peer).into());
    let bits = secret.as_bytes().iter().fold(0, |bits, byte| bits | byte);
    declassify(Fact::LowOrderPoint, bits.into()).then_some(secret)
}

/// Writes the message that has this sntrup part and then `key`'s public key.
pub(crate) fn join(message: &mut [u8], sntrup: &[u8], key: &StaticSecret) {
    let (first, last) = message.split_at_mut(sntrup.len());
    first.copy_from_slice(sntrup);
    last.copy_from_slice(PublicKey::from(key).as_bytes());
}

/// The two parts of a message that should have `expected` bytes.
pub(crate) fn split(message: &[u8], expected: usize) -> Result<(&[u8], &[u8; LEN]), Error> {
    let found = message.len();
    match message.split_last_chunk() {
        Some(parts) if found == expected => Ok(parts),
        _ => Err(Error::Length { expected, found }),
    }
}
