//! The steps of SSH's exchange.

#![expect(unsafe_code, reason = "a client leaves the inputs by one move")]

use std::mem::ManuallyDrop;

use sntrup_kem::Sntrup761;
use sntrup_ssh::{Client, Error, REPLY_LEN, SHARE_LEN, SharedSecret, respond};
use zeroize::zeroize_bytes;

use super::operations::{Failing, Inputs, Operation};

/// A zero point has low order.
const LOW_ORDER: u8 = 0;

pub const OPERATIONS: [(&str, Operation<Sntrup761>); 7] = [
    ("start", |_, i| keep!(Client::new(&mut i.rng))),
    ("start from a key", |_, i| {
        keep!(Client::from_key(&i.key, &mut i.rng))
    }),
    ("fail to start", |_, i| {
        assert!(Client::new(&mut Failing(&mut i.rng, 3)).is_err())
    }),
    ("respond", |_, i| {
        match &mut respond(&[9; SHARE_LEN], &mut i.rng) {
            Ok((reply, _)) => zeroize_bytes(reply),
            Err(error) => panic!("{error}"),
        }
    }),
    ("fail to respond", |_, i| {
        assert!(respond(&[LOW_ORDER; SHARE_LEN], &mut i.rng).is_err())
    }),
    ("finish", |_, i| assert!(finish(i, &[9; REPLY_LEN]).is_ok())),
    ("fail to finish", |_, i| {
        assert!(finish(i, &[LOW_ORDER; REPLY_LEN]).is_err())
    }),
];

#[inline(always)]
fn finish(inputs: &mut Inputs<Sntrup761>, reply: &[u8]) -> Result<SharedSecret, Error> {
    // SAFETY: each run has new inputs, and takes their client once.
    unsafe { ManuallyDrop::take(&mut inputs.client) }.finish(reply)
}
