//! The calls that keep a key on the heap: boxes, keys of any set, passphrases and paths. They take no
//! back end.

use std::{env, fs, process};

use sntrup_arith::internal::clear_registers;
use sntrup_kem::internal::Lock;
use sntrup_kem::pkcs8::der::Decode;
use sntrup_kem::pkcs8::{DecodePrivateKey, PrivateKeyInfoRef};
use sntrup_kem::{AnyDecapsulationKey as Any, DecapsulationKey, ParameterSet, boxed};
use zeroize::zeroize_bytes;

use super::operations::{Failing, Operation};

type Boxed<P> = Box<DecapsulationKey<P>>;

pub fn all<P: ParameterSet>() -> [(&'static str, Operation<P>); 21] {
    [
        ("generate", |_, i| keep!(boxed::generate::<P>(&mut i.rng))),
        ("fail to generate", |_, i| {
            assert!(boxed::generate::<P>(&mut Failing(&mut i.rng, 2)).is_err());
        }),
        ("generate from a seed", |_, i| {
            keep!(boxed::from_seed::<P>(i.encoded.first_chunk().unwrap()))
        }),
        ("import", |_, i| keep!(boxed::from_bytes::<P>(&i.encoded))),
        ("fail to import", |_, i| {
            i.encoded[P::DECAPSULATION_KEY_LEN - 1] ^= 1;
            assert!(boxed::from_bytes::<P>(&i.encoded).is_err());
        }),
        ("export", |_, i| keep!(boxed::to_bytes(&i.key))),
        ("clone", |_, i| keep!(boxed::clone(&i.key))),
        ("encapsulate", |_, i| {
            let public = i.key.encapsulation_key().as_bytes();
            if let Ok((ciphertext, _)) = &mut boxed::encapsulate::<P>(public, &mut i.rng) {
                zeroize_bytes(ciphertext);
            }
        }),
        ("decapsulate", |_, i| {
            keep!(boxed::decapsulate(&i.key, &i.ciphertext))
        }),
        ("read PEM", |_, i| keep!(Boxed::<P>::from_pkcs8_pem(&i.pem))),
        ("convert a parsed file", |_, i| {
            let file = PrivateKeyInfoRef::from_der(&i.der).unwrap();
            keep!(DecapsulationKey::<P>::try_from(file))
        }),
        ("encrypt", |_, i| {
            let lock = Lock {
                rounds: 2,
                ..Lock::DEFAULT
            };
            keep!(lock.encrypt(&i.der, i.passphrase()))
        }),
        ("decrypt", |_, i| {
            keep!(Boxed::<P>::from_pkcs8_encrypted_der(
                &i.locked,
                i.passphrase()
            ))
        }),
        ("fail to decrypt", |_, i| {
            let wrong = &i.passphrase()[1..];
            assert!(Boxed::<P>::from_pkcs8_encrypted_der(&i.locked, wrong).is_err());
        }),
        ("decrypt to the stack", |_, i| {
            keep!(DecapsulationKey::<P>::from_pkcs8_encrypted_der(
                &i.locked,
                i.passphrase()
            ))
        }),
        ("read by path", |_, i| {
            let path = env::temp_dir().join(format!("sntrup-wiping-{}", process::id()));
            fs::write(&path, &i.pem).unwrap();
            keep!(Boxed::<P>::read_pkcs8_pem_file(&path).unwrap());
            fs::remove_file(path).unwrap();
        }),
        ("generate any", |_, i| {
            keep!(Any::generate(P::SET, &mut i.rng));
            forget_the_public_key();
        }),
        ("import any", |_, i| {
            keep!(Any::from_bytes(&i.encoded));
            forget_the_public_key();
        }),
        ("decrypt any", |_, i| {
            keep!(Any::from_pkcs8_encrypted_der(&i.locked, i.passphrase()));
            forget_the_public_key();
        }),
        ("decapsulate with any", |_, i| {
            keep!(Any::from(&i.key).decapsulate_secret(&i.ciphertext))
        }),
        ("export any", |_, i| keep!(Any::from(&i.key).to_bytes())),
    ]
}

/// A key of any set copies its public key last, outside the guard.
fn forget_the_public_key() {
    clear_registers();
}
