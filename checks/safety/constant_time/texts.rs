//! Reading a secret key from text, under Memcheck.
//!
//! Each decoder branches once, on whether all the digits were digits, which the caller is told. No hook
//! can reach that branch, so Memcheck's reports are counted.

use std::fmt;

use serde::de::value::{self, StrDeserializer};
use serde::{Deserialize, Serialize};
use sntrup_arith::internal::Fact;
use sntrup_kem::pkcs8::{DecodePrivateKey, EncodePrivateKey, LineEnding};
use sntrup_kem::{DecapsulationKey, ParameterSet};

use super::operations::{KEY_CHECKS, SecretRng, export, reveal_equality};
use super::valgrind::{declassified, errors, is_secret, mark_public, mark_secret};

pub fn run() {
    each_set!(check());
    assert_eq!(errors(), 12);
}

fn check<P: ParameterSet>() {
    let bytes = export(&DecapsulationKey::<P>::try_from_rng(&mut SecretRng::new()).unwrap());
    let key = DecapsulationKey::<P>::from_bytes(&bytes).unwrap();
    let before = errors();

    let digits = fmt::from_fn(|f| key.serialize(f)).to_string();
    assert!(is_secret(digits.as_bytes()));
    let read = DecapsulationKey::deserialize(StrDeserializer::<value::Error>::new(&digits));
    assert!(reveal_equality(&key, &read.unwrap()));
    assert_eq!(errors() - before, 1, "{} in hexadecimal", P::NAME);

    let text = marked_pem(&key);
    declassified();
    let read = DecapsulationKey::from_pkcs8_pem(&text);
    assert!(reveal_equality(&key, &read.unwrap()));
    assert_eq!(
        declassified(),
        [&KEY_CHECKS[..], &[Fact::TextLayout]].concat()
    );
    assert_eq!(errors() - before, 2, "{} in PEM", P::NAME);
}

/// The key's PEM, in which four digits are secret if their three bytes all are. Marking a digit that
/// has bits of a DER header would make that header secret too.
fn marked_pem<P: ParameterSet>(key: &DecapsulationKey<P>) -> String {
    const BEGIN: usize = "-----BEGIN PRIVATE KEY-----\n".len();
    let der = key.to_pkcs8_der().unwrap();
    let mut public = der.as_bytes().to_vec();
    mark_public(&mut public[..]);
    let public = sntrup_kem::pkcs8::SecretDocument::try_from(public).unwrap();
    let mut text = public
        .to_pem("PRIVATE KEY", LineEnding::LF)
        .unwrap()
        .to_string();

    for (group, bytes) in der.as_bytes().chunks(3).enumerate() {
        if bytes.chunks(1).all(is_secret) {
            mark_secret(&mut text[BEGIN + 4 * group + group / 16..][..4]);
        }
    }
    assert!(is_secret(text.as_bytes()));
    text
}
