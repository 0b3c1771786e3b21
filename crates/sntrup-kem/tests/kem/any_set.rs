//! Keys whose set is known only at run time, against the typed ones.

use sntrup_kem::kem::KeyExport;
use sntrup_kem::pkcs8::{EncodePrivateKey, EncodePublicKey, LineEnding::LF};
use sntrup_kem::{AnyDecapsulationKey as AnyDk, AnyEncapsulationKey as AnyEk};
use sntrup_kem::{DecapsulationKey, EncapsulationKey, Error, KeyFileError, ParameterSet, Set};
use sntrup_kem::{Sntrup761, Sntrup857};
use sntrup_tests::generators::shake;

use crate::key_files::{Dk, Ek, assert_refused, file};

test_each_set!(a_key_does_what_the_typed_one_does, files_name_their_set);

fn a_key_does_what_the_typed_one_does<P: ParameterSet>() {
    let typed = DecapsulationKey::<P>::try_from_rng(&mut shake("key")).unwrap();
    let key = AnyDk::generate(P::NAME.parse().unwrap(), &mut shake("key")).unwrap();
    assert_eq!((key.set(), key.as_typed()), (P::SET, Ok(&typed)));
    assert_eq!(key.to_bytes()[..], typed.to_bytes()[..]);
    assert_eq!(AnyDk::from_bytes(&typed.to_bytes()).unwrap(), key);
    assert_eq!(AnyDk::from(&typed), key.clone());
    assert_eq!(*Box::<DecapsulationKey<P>>::try_from(&key).unwrap(), typed);

    let seeded = AnyDk::from_seed(P::SET, &[7; 32]).unwrap();
    assert_eq!(seeded.as_typed(), Ok(&P::from_seed(&[7; 32].into()).0));
    assert_ne!(seeded, key);

    let (public, typed_public) = (key.encapsulation_key(), typed.encapsulation_key());
    assert_eq!(public, &AnyEk::from(typed_public));
    assert_eq!(public, &AnyEk::from_bytes(typed_public.as_bytes()).unwrap());
    assert_eq!(
        EncapsulationKey::try_from(public).as_ref(),
        Ok(typed_public)
    );

    let (ciphertext, sent) = public.encapsulate_secret(&mut shake("secret")).unwrap();
    let expected = typed_public
        .encapsulate_secret(&mut shake("secret"))
        .unwrap();
    assert_eq!((&ciphertext[..], &sent), (&expected.0[..], &expected.1));
    assert_eq!(key.decapsulate_secret(&ciphertext), Ok(sent));
}

fn files_name_their_set<P: ParameterSet>() {
    let key = AnyDk::from_pkcs8_der(&file::<P>("key")).unwrap();
    let public = AnyEk::from_public_key_der(&file::<P>("pub")).unwrap();
    assert_eq!((key.set(), key.encapsulation_key()), (P::SET, &public));
    let secret = key.decapsulate_secret(&file::<P>("ct")).unwrap();
    assert_eq!(secret.as_ref(), file::<P>("secret"));

    assert_eq!(key.to_pkcs8_der().unwrap().as_bytes(), file::<P>("key"));
    assert_eq!(
        public.to_public_key_der().unwrap().as_bytes(),
        file::<P>("pub")
    );
    let both = public.to_public_key_pem(LF).unwrap() + &key.to_pkcs8_pem(LF).unwrap();
    assert_eq!(AnyDk::from_pkcs8_pem(&both), Ok(key));
    assert_eq!(AnyEk::from_public_key_pem(&both), Ok(public));
}

#[test]
fn a_name_parses_as_people_type_it() {
    for set in Set::ALL {
        assert_eq!(set.to_string().parse(), Ok(set));
        assert_eq!(format!(" {set}\r\n").to_uppercase().parse(), Ok(set));
    }
    assert_refused(
        "sntrup762".parse::<Set>(),
        "sntrup1277, found \"sntrup762\"",
    );
    assert_refused("".parse::<Set>(), "expected one of sntrup653, sntrup761");
    let hostile = "\u{1b}é"
        .repeat(1 << 16)
        .parse::<Set>()
        .unwrap_err()
        .to_string();
    assert!(
        hostile.len() < 400 && !hostile.contains('\u{1b}'),
        "{hostile}"
    );
}

#[test]
fn only_a_sets_length_is_taken() {
    let zeros = [0; 3100];
    for len in 0..zeros.len() {
        let has_len = |of: fn(Set) -> usize| Set::ALL.into_iter().find(|&set| of(set) == len);
        let public = AnyEk::from_bytes(&zeros[..len]);
        assert_eq!(
            public.ok().map(|key| key.set()),
            has_len(Set::encapsulation_key_len)
        );
        match AnyDk::from_bytes(&zeros[..len]).unwrap_err() {
            Error::DamagedKey(_) => assert!(has_len(Set::decapsulation_key_len).is_some()),
            Error::UnknownLength { found, .. } if found == len => {
                assert_eq!(has_len(Set::decapsulation_key_len), None);
            }
            other => panic!("{other}"),
        }
    }
    assert_refused(
        AnyEk::from_bytes(&zeros[..5]),
        "encapsulation key has 5 bytes",
    );
    assert_refused(
        AnyDk::from_bytes(&zeros[..1158]),
        "an sntrup761 encapsulation key",
    );
}

#[test]
fn another_set_or_algorithm_is_named_in_words() {
    let key = AnyDk::from_pkcs8_der(&file::<Sntrup857>("key")).unwrap();
    let words = "expected an sntrup761 key, found an sntrup857 key";
    assert_refused(key.as_typed::<Sntrup761>(), words);
    assert_refused(Box::<Dk>::try_from(&key), words);
    assert_refused(Ek::try_from(key.encapsulation_key()), words);
    assert_refused(
        key.decapsulate_secret(&file::<Sntrup761>("ct")),
        "an sntrup761 ciphertext",
    );
    assert_ne!(
        key,
        AnyDk::from_pkcs8_der(&file::<Sntrup761>("key")).unwrap()
    );

    let x25519 = |header| [hex::decode(header).unwrap(), vec![9; 32]].concat();
    let words = "expected an sntrup key, found a key of the algorithm 1.3.101.110";
    assert_refused(
        AnyDk::from_pkcs8_der(&x25519("302e020100300506032b656e04220420")),
        words,
    );
    assert_refused(
        AnyEk::from_public_key_der(&x25519("302a300506032b656e032100")),
        words,
    );
}

#[test]
fn a_damaged_or_doubtful_file_is_refused() {
    let mut der = file::<Sntrup761>("key");
    let text = |der: &[u8]| {
        AnyDk::from_pkcs8_der(der)
            .unwrap()
            .to_pkcs8_pem(LF)
            .unwrap()
    };
    let two = text(&der).to_string() + &text(&file::<Sntrup857>("key"));
    assert_eq!(AnyDk::from_pkcs8_pem(&two), Err(KeyFileError::TwoKeys));
    assert_refused(AnyEk::from_public_key_pem(&two), "found a secret key");

    der[300..310].fill(0);
    assert_refused(AnyDk::from_pkcs8_der(&der), "expected f and 1/g to match");
}

#[test]
fn debug_output_has_no_secret() {
    let key = AnyDk::from_seed(Set::Sntrup653, &[7; 32]).unwrap();
    assert_eq!(format!("{key:?}"), "AnyDecapsulationKey(sntrup653, ..)");
    let public = key.encapsulation_key();
    let start = hex::encode(&public.as_bytes()[..8]);
    assert_eq!(
        format!("{public:?}"),
        format!("AnyEncapsulationKey(sntrup653, {start}..)")
    );
}
