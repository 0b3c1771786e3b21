//! The server's one step.

use rand_core::TryCryptoRng;
use sntrup_kem::Sntrup761;
use sntrup_kem::lend::{Place, Stack};

use crate::error::Error;
use crate::secret::{SharedSecret, mix};
use crate::{REPLY_LEN, SHARE_LEN, x25519};

/// Answers a client's share, `Q_C`, with the reply `Q_S` and the secret `K`.
///
/// # Errors
///
/// [`Error::Length`] unless the share has [`SHARE_LEN`] bytes, [`Error::LowOrderPoint`] if its
/// X25519 key is one, and [`Error::Kem`] if `rng` fails.
pub fn respond(
    client_share: &[u8],
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<([u8; REPLY_LEN], SharedSecret), Error> {
    let (pk, point) = x25519::split(client_share, SHARE_LEN)?;
    Stack::<Sntrup761>::encapsulate(pk, rng, |ciphertext, sntrup, rng| {
        finish(ciphertext, &sntrup, point, rng)
    })
}

/// Outlined, so that the reply's copies do not deepen the KEM's frames past the sweep.
#[inline(never)]
fn finish(
    ciphertext: &[u8],
    sntrup: &sntrup_kem::SharedSecret,
    point: &[u8; x25519::LEN],
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<([u8; REPLY_LEN], SharedSecret), Error> {
    let Some(key) = x25519::generate(rng) else {
        return Err(sntrup_kem::Error::Generator.into());
    };
    let Some(x25519) = x25519::agree(&key, point) else {
        return Err(Error::LowOrderPoint);
    };
    let mut reply = [0; REPLY_LEN];
    x25519::join(&mut reply, ciphertext, &key);
    Ok((reply, mix(sntrup, &x25519)))
}
