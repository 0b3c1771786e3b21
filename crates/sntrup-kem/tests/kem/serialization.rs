//! Keys through `serde`. What these tests spell out is a stored format, and may never change.

use serde::de::DeserializeOwned;
use serde::de::value::{Error, SeqDeserializer};
use serde::{Deserialize, Serialize};
use serde_json::json;
use sntrup_kem::kem::KeyExport;
use sntrup_kem::{DecapsulationKey, EncapsulationKey, ParameterSet, Sntrup761};

use sntrup_tests::generators::shake;

test_each_set!(keys_are_their_standard_encodings, wrong_lengths_are_refused);

fn key<P: ParameterSet>() -> DecapsulationKey<P> {
    DecapsulationKey::try_from_rng(&mut shake("serde")).unwrap()
}

fn to_cbor(value: &impl Serialize) -> Vec<u8> {
    let mut cbor = Vec::new();
    ciborium::into_writer(value, &mut cbor).unwrap();
    cbor
}

/// The results of reading `bytes` as hexadecimal, as a byte string and as a list of numbers.
fn read_each_form<K: DeserializeOwned>(bytes: &[u8]) -> [Result<K, String>; 5] {
    let cbor = to_cbor(&ciborium::Value::Bytes(bytes.into()));
    let numbers = SeqDeserializer::<_, Error>::new(bytes.iter().copied());
    [
        serde_json::from_value(json!(hex::encode(bytes))).map_err(|e| e.to_string()),
        serde_json::from_value(json!(bytes)).map_err(|e| e.to_string()),
        serde_json::from_str(&json!(bytes).to_string()).map_err(|e| e.to_string()),
        ciborium::from_reader(&cbor[..]).map_err(|e| e.to_string()),
        K::deserialize(numbers).map_err(|e| e.to_string()),
    ]
}

fn keys_are_their_standard_encodings<P: ParameterSet>() {
    fn check<K: Serialize + DeserializeOwned + KeyExport + PartialEq>(key: &K) {
        let bytes = key.to_bytes();
        assert_eq!(json!(key), json!(hex::encode(&bytes)));
        let byte_string = [&[0x59][..], &(bytes.len() as u16).to_be_bytes(), &bytes].concat();
        assert_eq!(to_cbor(key), byte_string);

        for read in read_each_form::<K>(&bytes) {
            assert!(read.unwrap() == *key);
        }
        assert!(serde_json::from_value::<K>(json!(hex::encode_upper(&bytes))).unwrap() == *key);
    }
    let dk = key::<P>();
    check(&dk);
    check(dk.encapsulation_key());
}

fn wrong_lengths_are_refused<P: ParameterSet>() {
    fn check<K: DeserializeOwned + KeyExport>(key: &K, expected: &str) {
        let longer = [&key.to_bytes()[..], &[0]].concat();
        for len in [0, 1, longer.len() - 2, longer.len()] {
            for read in read_each_form::<K>(&longer[..len]) {
                let error = read.err().unwrap();
                assert!(error.contains(expected), "{len} bytes: {error}");
            }
        }
    }
    let (dk, name) = (key::<P>(), P::NAME);
    let (secret, public) = (P::DECAPSULATION_KEY_LEN, P::ENCAPSULATION_KEY_LEN);
    check(
        &dk,
        &format!("an {name} decapsulation key of {secret} bytes"),
    );
    check(
        dk.encapsulation_key(),
        &format!("an {name} encapsulation key of {public} bytes"),
    );
}

#[test]
fn errors_say_what_is_wrong_and_quote_no_secret() {
    let mut bytes = key::<Sntrup761>().to_bytes();
    let misspelt = hex::encode(bytes).replacen('a', "g", 1);
    let error = serde_json::from_value::<DecapsulationKey<Sntrup761>>(json!(misspelt)).unwrap_err();
    assert_eq!(
        error.to_string(),
        "invalid value: not hexadecimal, \
         expected an sntrup761 decapsulation key of 1763 bytes or 3526 hexadecimal digits"
    );

    // The hash, and then four coefficients of 1/g that are each in range.
    for (at, cause) in [(1762, "stored hash"), (200, "to match")] {
        let byte = bytes[at];
        bytes[at] = u8::from(byte == 0);
        for read in read_each_form::<DecapsulationKey<Sntrup761>>(&bytes) {
            let message = read.unwrap_err();
            assert!(message.contains("damaged decapsulation key") && message.contains(cause));
        }
        bytes[at] = byte;
    }
}

#[test]
fn a_key_survives_in_an_untagged_enum_of_a_binary_format() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(untagged)]
    enum AnyKey {
        Public(Box<EncapsulationKey<Sntrup761>>),
        Secret(Box<DecapsulationKey<Sntrup761>>),
    }
    let stored = AnyKey::Secret(Box::new(key()));
    let read: AnyKey = ciborium::from_reader(&to_cbor(&stored)[..]).unwrap();
    assert_eq!(read, stored);
}

#[test]
fn a_format_that_must_be_told_each_type_reads_keys() {
    let dk = key::<Sntrup761>();
    let (read, _) = serde_json_core::from_str(&json!(dk).to_string()).unwrap();
    assert_eq!(dk, read);
}
