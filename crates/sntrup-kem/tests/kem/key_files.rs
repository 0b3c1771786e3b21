//! Key files, against those that Bouncy Castle 1.87 wrote. They are a stored format.

use std::fs;

use sntrup_kem::pkcs8::der::asn1::{AnyRef, BitStringRef, OctetStringRef};
use sntrup_kem::pkcs8::der::{Decode, Encode};
use sntrup_kem::pkcs8::{
    self, DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey, LineEnding,
    PrivateKeyInfoRef, SubjectPublicKeyInfoRef,
};
use sntrup_kem::{DecapsulationKey, EncapsulationKey, ParameterSet, Sntrup761, Sntrup857};

pub type Dk = DecapsulationKey<Sntrup761>;
pub type Ek = EncapsulationKey<Sntrup761>;

test_each_set!(files_are_bouncy_castles, short_and_long_files_are_refused);

pub fn file<P: ParameterSet>(extension: &str) -> Vec<u8> {
    let directory = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/vectors/key-files");
    fs::read(format!("{directory}/{}.{extension}", P::NAME)).unwrap()
}

#[track_caller]
pub fn assert_refused<T>(result: Result<T, impl ToString>, cause: &str) {
    let message = result.err().expect("a bad file was read").to_string();
    assert!(message.contains(cause), "{message}");
}

fn files_are_bouncy_castles<P: ParameterSet>() {
    let dk = DecapsulationKey::<P>::from_pkcs8_der(&file::<P>("key")).unwrap();
    let ek = EncapsulationKey::<P>::from_public_key_der(&file::<P>("pub")).unwrap();
    assert_eq!(dk.encapsulation_key(), &ek);
    let secret = dk.decapsulate_secret(&file::<P>("ct")).unwrap();
    assert_eq!(secret.as_ref(), file::<P>("secret"));

    assert_eq!(dk.to_pkcs8_der().unwrap().as_bytes(), file::<P>("key"));
    assert_eq!(ek.to_public_key_der().unwrap().as_bytes(), file::<P>("pub"));

    let text = dk.to_pkcs8_pem(LineEnding::LF).unwrap();
    assert!(text.starts_with("-----BEGIN PRIVATE KEY-----\n"));
    assert_eq!(DecapsulationKey::from_pkcs8_pem(&text), Ok(dk));
    let text = ek.to_public_key_pem(LineEnding::LF).unwrap();
    assert!(text.starts_with("-----BEGIN PUBLIC KEY-----\n"));
    assert_eq!(EncapsulationKey::from_public_key_pem(&text), Ok(ek));
}

fn short_and_long_files_are_refused<P: ParameterSet>() {
    fn check<K, E: ToString>(der: &[u8], read: fn(&[u8]) -> Result<K, E>) {
        for len in 0..der.len() {
            assert_refused(read(&der[..len]), "incomplete");
        }
        assert_refused(read(&[der, &[0]].concat()), "trailing data");
    }
    check(&file::<P>("key"), DecapsulationKey::<P>::from_pkcs8_der);
    check(
        &file::<P>("pub"),
        EncapsulationKey::<P>::from_public_key_der,
    );
}

#[test]
fn another_set_or_algorithm_is_named() {
    let other_set = "algorithm OID: 1.3.6.1.4.1.22554.5.7.2.3";
    assert_refused(Dk::from_pkcs8_der(&file::<Sntrup857>("key")), other_set);
    assert_refused(
        Ek::from_public_key_der(&file::<Sntrup857>("pub")),
        other_set,
    );

    let x25519 = |header| [hex::decode(header).unwrap(), vec![9; 32]].concat();
    let secret = x25519("302e020100300506032b656e04220420");
    assert_refused(Dk::from_pkcs8_der(&secret), "OID: 1.3.101.110");
    let public = x25519("302a300506032b656e032100");
    assert_refused(Ek::from_public_key_der(&public), "OID: 1.3.101.110");
}

#[test]
fn a_secret_key_with_wrong_contents_is_refused() {
    let der = file::<Sntrup761>("key");
    let good = PrivateKeyInfoRef::from_der(&der).unwrap();
    let parts = Vec::<&OctetStringRef>::from_der(good.private_key.as_bytes()).unwrap();
    let with_parts = |change: &dyn Fn(&mut Vec<Vec<u8>>)| {
        let mut parts = Vec::from_iter(parts.iter().map(|part| part.as_bytes().to_vec()));
        change(&mut parts);
        let parts = Vec::from_iter(parts.iter().map(|part| OctetStringRef::new(part).unwrap()));
        let field = parts.to_der().unwrap();
        let file = PrivateKeyInfoRef::new(good.algorithm, OctetStringRef::new(&field).unwrap());
        Dk::from_pkcs8_der(&file.to_der().unwrap())
    };
    assert!(with_parts(&|_| {}).is_ok());
    for part in 0..5 {
        assert_refused(with_parts(&|parts| _ = parts[part].pop()), "too short");
        assert_refused(with_parts(&|parts| parts[part].push(0)), "too long");
    }
    assert_refused(with_parts(&|parts| _ = parts.pop()), "ASN.1");
    assert_refused(with_parts(&|parts| parts.push(vec![0])), "ASN.1");
    assert_refused(with_parts(&|parts| parts[0][0] = 0xFF), "key invalid");
    assert_refused(with_parts(&|parts| parts[1][..9].fill(0)), "key invalid");
    assert_refused(with_parts(&|parts| parts[2][0] ^= 1), "key invalid");

    let mut with_parameters = good.clone();
    with_parameters.algorithm.parameters = Some(AnyRef::NULL);
    assert_refused(
        Dk::from_pkcs8_der(&with_parameters.to_der().unwrap()),
        "NULL",
    );
}

#[test]
fn a_repeated_public_key_must_agree() {
    let (secret, mut public) = (file::<Sntrup761>("key"), file::<Sntrup761>("pub"));
    let read_with = |public: &[u8]| {
        let mut file = PrivateKeyInfoRef::from_der(&secret).unwrap();
        file.public_key = Some(
            SubjectPublicKeyInfoRef::from_der(public)
                .unwrap()
                .subject_public_key,
        );
        Dk::from_pkcs8_der(&file.to_der().unwrap())
    };
    assert_eq!(
        read_with(&public).unwrap(),
        Dk::from_pkcs8_der(&secret).unwrap()
    );
    public[100] ^= 1;
    assert_refused(read_with(&public), "key invalid");
}

#[test]
fn a_public_key_of_the_wrong_length_is_refused() {
    let der = file::<Sntrup761>("pub");
    for len in [0, 1157, 1159] {
        let field = OctetStringRef::new(&vec![0; len])
            .unwrap()
            .to_der()
            .unwrap();
        let file = SubjectPublicKeyInfoRef {
            subject_public_key: BitStringRef::from_bytes(&field).unwrap(),
            ..SubjectPublicKeyInfoRef::from_der(&der).unwrap()
        };
        assert_refused(
            Ek::from_public_key_der(&file.to_der().unwrap()),
            "incorrect length",
        );
    }
}

#[test]
fn parsed_structures_convert() {
    fn read(secret: &[u8], public: &[u8]) -> pkcs8::Result<(Dk, Ek)> {
        let dk = PrivateKeyInfoRef::from_der(secret)?.try_into()?;
        Ok((dk, SubjectPublicKeyInfoRef::from_der(public)?.try_into()?))
    }
    let (mut secret, public) = (file::<Sntrup761>("key"), file::<Sntrup761>("pub"));
    let (dk, ek) = read(&secret, &public).unwrap();
    assert_eq!(
        (&dk, &ek),
        (
            &Dk::from_pkcs8_der(&secret).unwrap(),
            dk.encapsulation_key()
        )
    );

    assert_refused(read(&file::<Sntrup857>("key"), &public), "5.7.2.3");
    assert_refused(read(&secret, &file::<Sntrup857>("pub")), "5.7.2.3");
    secret[300..310].fill(0);
    let damaged = Dk::try_from(PrivateKeyInfoRef::from_der(&secret).unwrap());
    assert_refused(damaged, "expected f and 1/g to match");
}
