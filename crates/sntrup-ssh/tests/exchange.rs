//! The exchange, against RFC 9941 spelt out from its parts.

use sha2::{Digest, Sha512};
use sntrup_batch::Pool;
use sntrup_kem::{DecapsulationKey, Sntrup761};
use sntrup_ssh::{Client, Error, REPLY_LEN, SHARE_LEN, SystemRng, respond};
use sntrup_tests::generators::{bytes, failing_at, shake, stuck};
use x25519_dalek::{X25519_BASEPOINT_BYTES as BASE, x25519};

/// Every X25519 key that gives a zero secret, but for its top bit: 0, 1, two of order 8, and p − 1,
/// p and p + 1.
const LOW_ORDER: [&str; 7] = [
    "0000000000000000000000000000000000000000000000000000000000000000",
    "0100000000000000000000000000000000000000000000000000000000000000",
    "e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800",
    "5f9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f1157",
    "ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
    "edffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
    "eeffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
];

/// This also fixes what each side draws: first for sntrup, and then 32 bytes.
#[test]
fn messages_and_secret_are_the_rfcs() {
    let (ours, naive) = (&mut shake("ssh"), &mut shake("ssh"));
    for _ in 0..20 {
        let client = Client::new(ours).unwrap();
        let dk = DecapsulationKey::<Sntrup761>::try_from_rng(naive).unwrap();
        let (ek, a) = (dk.encapsulation_key(), bytes(naive, 32).try_into().unwrap());
        assert_eq!(
            client.share()[..],
            [ek.as_bytes(), &x25519(a, BASE)].concat()
        );

        let (reply, secret) = respond(client.share(), ours).unwrap();
        let (ciphertext, key) = ek.encapsulate_secret(naive).unwrap();
        let b = bytes(naive, 32).try_into().unwrap();
        assert_eq!(reply[..], [&ciphertext[..], &x25519(b, BASE)].concat());

        let expected = Sha512::digest([*key.as_bytes(), x25519(a, x25519(b, BASE))].concat());
        assert_eq!(secret.as_bytes()[..], expected[..]);
        assert_eq!(client.finish(&reply).unwrap(), secret);
    }
    assert_eq!((SHARE_LEN, REPLY_LEN), (1190, 1071));
}

#[test]
fn a_pooled_key_serves() {
    let pool = Pool::<Sntrup761>::new();
    for _ in 0..8 {
        let key = pool.take_boxed().unwrap();
        let pk = key.encapsulation_key().as_bytes().to_vec();
        let client = Client::from_key(key, &mut SystemRng).unwrap();
        assert!(client.share().starts_with(&pk));
        let (reply, secret) = respond(client.share(), &mut SystemRng).unwrap();
        assert_eq!(client.finish(&reply).unwrap(), secret);
    }
}

/// Makes the same client again and again.
fn clients() -> impl Fn() -> Client {
    let key = DecapsulationKey::try_from_rng(&mut shake("key")).unwrap();
    move || Client::from_key(key.clone(), &mut shake("client")).unwrap()
}

#[test]
fn every_wrong_length_is_refused() {
    let is_length = |error, lengths| matches!(error, Error::Length { expected, found, .. } if (expected, found) == lengths);
    let message = [9; 2 * SHARE_LEN];
    for len in (0..=message.len()).filter(|&len| len != SHARE_LEN) {
        let error = respond(&message[..len], &mut SystemRng).unwrap_err();
        assert!(is_length(error, (SHARE_LEN, len)), "{error}");
    }
    let client = clients();
    for len in (0..=SHARE_LEN).filter(|&len| len != REPLY_LEN) {
        let error = client().finish(&message[..len]).unwrap_err();
        assert!(is_length(error, (REPLY_LEN, len)), "{error}");
    }
}

#[test]
fn an_all_zero_x25519_secret_is_refused_at_both_ends() {
    let client = clients();
    let mut share = *client().share();
    let (mut reply, _) = respond(&share, &mut SystemRng).unwrap();
    for (point, top_bit) in LOW_ORDER
        .iter()
        .flat_map(|point| [(point, 0), (point, 0x80)])
    {
        let mut point = hex::decode(point).unwrap();
        point[31] |= top_bit;
        share[SHARE_LEN - 32..].copy_from_slice(&point);
        reply[REPLY_LEN - 32..].copy_from_slice(&point);
        assert_eq!(respond(&share, &mut SystemRng), Err(Error::LowOrderPoint));
        assert_eq!(client().finish(&reply), Err(Error::LowOrderPoint));
    }
}

#[test]
fn a_changed_reply_gives_another_secret() {
    let client = clients();
    let (reply, secret) = respond(client().share(), &mut shake("server")).unwrap();
    for index in (0..REPLY_LEN).step_by(10) {
        let mut changed = reply;
        changed[index] ^= 1;
        assert_ne!(client().finish(&changed).unwrap(), secret, "byte {index}");
    }
}

#[test]
fn a_broken_generator_is_an_error() {
    let failed = Some(Error::Kem(sntrup_kem::Error::Generator));
    // g, f, ρ and the X25519 key.
    for request in 0..4 {
        assert_eq!(
            Client::new(&mut failing_at(request, shake(""))).err(),
            failed
        );
    }
    for request in 0..2 {
        let rng = &mut failing_at(request, shake(""));
        assert_eq!(respond(&[9; SHARE_LEN], rng).err(), failed);
    }
    let error = Client::new(&mut stuck(&[0x20])).unwrap_err();
    assert_eq!(error, Error::Kem(sntrup_kem::Error::StuckGenerator));
}

#[test]
fn debug_output_has_no_secret() {
    let client = clients()();
    let (_, secret) = respond(client.share(), &mut SystemRng).unwrap();
    assert_eq!(
        format!("{client:?} {secret:?}"),
        "Client { .. } SharedSecret { .. }"
    );
}
