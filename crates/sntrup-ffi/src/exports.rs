//! The symbols. Their names and signatures never change.
//!
//! # Safety
//!
//! Every pointer is null or points to as many bytes as the header says. Inputs are initialised, and
//! no other thread writes to any argument, or reads an output, during the call. A generator does
//! as the header says.
//!
//! No symbol calls another, since a program may define some of them itself.

#![expect(unsafe_code, reason = "functions for C")]

use core::ffi::{c_char, c_int, c_uint, c_void};

use sntrup_kem::ParameterSet;

use crate::buffer::{Input, Output, fill};
use crate::error::{Error, describe};
use crate::operations::{decapsulate, encapsulate, generate, generate_with};
use crate::random::{Callback, Generator};

/// Bytes in a shared key.
pub const KEY_LEN: usize = 32;

/// The largest batch. It refuses negative numbers, and keeps every output below 2 GiB, so that no
/// length overflows on a 32-bit machine.
pub const MAX_BATCH: c_uint = 1 << 19;

#[unsafe(no_mangle)]
pub extern "C" fn sntrup_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[unsafe(no_mangle)]
pub extern "C" fn sntrup_strerror(code: c_int) -> *const c_char {
    describe(code).as_ptr()
}

macro_rules! export {
    ($name:ident, $set:ident) => {
        pub mod $name {
            use super::*;

            pub type Set = sntrup_kem::$set;
            const PK: usize = Set::ENCAPSULATION_KEY_LEN;
            const SK: usize = Set::DECAPSULATION_KEY_LEN;
            const CT: usize = Set::CIPHERTEXT_LEN;
            const _: () = assert!(SK * MAX_BATCH as usize <= i32::MAX as usize);

            #[unsafe(export_name = concat!("crypto_kem_", stringify!($name), "_keypair"))]
            pub unsafe extern "C" fn keypair(pk: *mut u8, sk: *mut u8) -> c_int {
                // SAFETY: the caller gives room for one pair.
                let outputs = unsafe { [Output::new(pk, PK), Output::new(sk, SK)] };
                fill(outputs, |[pk, sk]| generate::<Set>(pk, sk, 1))
            }

            #[unsafe(export_name = concat!("crypto_kem_", stringify!($name), "_keypair_batch"))]
            pub unsafe extern "C" fn keypair_batch(pk: *mut u8, sk: *mut u8, n: c_uint) -> c_int {
                if !(1..=MAX_BATCH).contains(&n) {
                    return Error::Count as c_int;
                }
                let n = n as usize;
                // SAFETY: the caller gives room for `n` pairs.
                let outputs = unsafe { [Output::new(pk, n * PK), Output::new(sk, n * SK)] };
                fill(outputs, |[pk, sk]| generate::<Set>(pk, sk, n))
            }

            #[unsafe(export_name = concat!("crypto_kem_", stringify!($name), "_enc"))]
            pub unsafe extern "C" fn enc(ct: *mut u8, key: *mut u8, pk: *const u8) -> c_int {
                // SAFETY: the caller gives room for a ciphertext and a shared key.
                let outputs = unsafe { [Output::new(ct, CT), Output::new(key, KEY_LEN)] };
                // SAFETY: the caller gives a public key, and `encapsulate` reads before it writes.
                let pk = unsafe { Input::new(pk, PK) };
                fill(outputs, |[ct, key]| {
                    encapsulate::<Set>(ct, key, pk?, &mut Generator::system())
                })
            }

            #[unsafe(export_name = concat!("crypto_kem_", stringify!($name), "_dec"))]
            pub unsafe extern "C" fn dec(key: *mut u8, ct: *const u8, sk: *const u8) -> c_int {
                // SAFETY: the caller gives room for a shared key.
                let outputs = unsafe { [Output::new(key, KEY_LEN)] };
                // SAFETY: the caller gives both inputs, and `decapsulate` reads before it writes.
                let (ct, sk) = unsafe { (Input::new(ct, CT), Input::new(sk, SK)) };
                fill(outputs, |[key]| decapsulate::<Set>(key, ct?, sk?))
            }

            #[unsafe(export_name = concat!("crypto_kem_", stringify!($name), "_keypair_with_rng"))]
            pub unsafe extern "C" fn keypair_with_rng(
                pk: *mut u8,
                sk: *mut u8,
                rng: Callback,
                context: *mut c_void,
            ) -> c_int {
                // SAFETY: the caller gives room for one pair.
                let outputs = unsafe { [Output::new(pk, PK), Output::new(sk, SK)] };
                // SAFETY: the caller gives a generator and its context.
                let rng = unsafe { Generator::new(rng, context) };
                fill(outputs, |[pk, sk]| generate_with::<Set>(pk, sk, &mut rng?))
            }

            #[unsafe(export_name = concat!("crypto_kem_", stringify!($name), "_enc_with_rng"))]
            pub unsafe extern "C" fn enc_with_rng(
                ct: *mut u8,
                key: *mut u8,
                pk: *const u8,
                rng: Callback,
                context: *mut c_void,
            ) -> c_int {
                // SAFETY: the caller gives room for a ciphertext and a shared key.
                let outputs = unsafe { [Output::new(ct, CT), Output::new(key, KEY_LEN)] };
                // SAFETY: the caller gives a public key, and a generator that leaves it alone.
                let (pk, rng) = unsafe { (Input::new(pk, PK), Generator::new(rng, context)) };
                fill(outputs, |[ct, key]| {
                    encapsulate::<Set>(ct, key, pk?, &mut rng?)
                })
            }
        }
    };
}

export!(sntrup653, Sntrup653);
export!(sntrup761, Sntrup761);
export!(sntrup857, Sntrup857);
export!(sntrup953, Sntrup953);
export!(sntrup1013, Sntrup1013);
export!(sntrup1277, Sntrup1277);
