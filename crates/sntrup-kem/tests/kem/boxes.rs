//! Keys in boxes, and lent results, against the calls on the stack.

use sntrup_kem::kem::KeyExport;
use sntrup_kem::lend::{Heap, Place, Stack};
use sntrup_kem::pkcs8::DecodePrivateKey;
use sntrup_kem::{Damage, DecapsulationKey, Error, ParameterSet, Sntrup653, boxed};
use sntrup_tests::generators::{failing_at, shake};

use crate::key_files::{assert_refused, file};

test_each_set!(a_box_gives_what_the_stack_does);

fn a_box_gives_what_the_stack_does<P: ParameterSet>() {
    let plain = DecapsulationKey::<P>::try_from_rng(&mut shake("key")).unwrap();
    let key = boxed::generate::<P>(&mut shake("key")).unwrap();
    assert_eq!(*key, plain);
    assert_eq!(boxed::to_bytes(&key)[..], plain.to_bytes()[..]);
    assert_eq!(*boxed::from_bytes::<P>(&plain.to_bytes()).unwrap(), plain);
    assert_eq!(*boxed::clone(&plain).unwrap(), plain);
    assert_eq!(
        *boxed::from_seed::<P>(&[7; 32]).unwrap(),
        P::from_seed(&[7; 32].into()).0
    );

    let public = plain.encapsulation_key();
    let sent = boxed::encapsulate::<P>(public.as_bytes(), &mut shake("secret"));
    assert_eq!(sent, public.encapsulate_secret(&mut shake("secret")));
    let (mut ciphertext, sent) = sent.unwrap();
    assert_eq!(boxed::decapsulate(&key, &ciphertext), Ok(sent));
    ciphertext[0] ^= 1;
    assert_eq!(
        boxed::decapsulate(&key, &ciphertext),
        plain.decapsulate_secret(&ciphertext)
    );

    let stored = Box::<DecapsulationKey<P>>::from_pkcs8_der(&file::<P>("key")).unwrap();
    let secret = boxed::decapsulate(&stored, &file::<P>("ct")).unwrap();
    assert_eq!(secret.as_ref(), file::<P>("secret"));
}

#[test]
fn bad_input_is_refused() {
    type P = Sntrup653;
    let key = boxed::from_seed::<P>(&[7; 32]).unwrap();
    let broken = || failing_at(0, shake("key"));
    assert_eq!(boxed::generate::<P>(&mut broken()), Err(Error::Generator));
    let public = key.encapsulation_key().as_bytes();
    assert_eq!(
        boxed::encapsulate::<P>(public, &mut broken()),
        Err(Error::Generator)
    );

    assert_refused(
        boxed::from_bytes::<P>(public),
        "an sntrup653 encapsulation key",
    );
    assert_refused(
        boxed::encapsulate::<P>(&[], &mut broken()),
        "expected 994 bytes",
    );
    assert_refused(
        boxed::decapsulate(&key, &[0; 1039]),
        "an sntrup761 ciphertext",
    );

    let mut bytes = boxed::to_bytes(&key);
    bytes[200..210].fill(0);
    assert_eq!(
        boxed::from_bytes::<P>(&bytes),
        Err(Error::DamagedKey(Damage::Mismatch))
    );
}

#[test]
fn both_places_lend_the_plain_results_and_pass_on_the_closures_error() {
    fn check<L: Place<Sntrup653>>() {
        type Failure = Box<dyn std::error::Error>;
        let key = boxed::from_seed::<Sntrup653>(&[7; 32]).unwrap();
        let (public, bytes) = (key.encapsulation_key(), boxed::to_bytes(&key));
        let (ciphertext, sent) = public.encapsulate_secret(&mut shake("secret")).unwrap();

        let lent = L::encapsulate(
            public.as_bytes(),
            &mut shake("secret"),
            |lent, secret, _| Ok::<_, Error>(lent == &ciphertext[..] && secret == sent),
        );
        assert_eq!(lent, Ok(true));
        let is_sent = |secret| Ok::<_, Error>(secret == sent);
        assert_eq!(L::decapsulate(&key, ciphertext, is_sent), Ok(true));
        assert_eq!(
            L::decapsulate_from_bytes(&bytes, ciphertext, is_sent),
            Ok(true)
        );

        let refuse = |_| Err::<(), Failure>("the closure's".into());
        assert_refused(L::decapsulate(&key, ciphertext, refuse), "the closure's");
        assert_refused(L::decapsulate(&key, [], refuse), "ciphertext length");
    }
    check::<Stack<Sntrup653>>();
    check::<Heap<Sntrup653>>();
}

#[test]
fn each_of_many_keys_is_lent_once() {
    for n in [0, 1, 64, 65] {
        let mut seen = std::collections::HashSet::new();
        let each = |key: &DecapsulationKey<Sntrup653>| {
            assert_eq!(
                DecapsulationKey::from_bytes(&key.to_bytes()).as_ref(),
                Ok(key)
            );
            assert!(seen.insert(key.to_bytes()));
        };
        Heap::generate_each(n, each).unwrap();
        assert_eq!(seen.len(), n);
    }
}
