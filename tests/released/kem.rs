use std::collections::HashSet;

use sntrup_kem::kem::{
    Decapsulate, Decapsulator, Encapsulate, Generate, Kem, KeyExport, TryKeyInit,
};
use sntrup_kem::rand_core::{TryRng, UnwrapErr};
use sntrup_kem::{Ciphertext, Damage, DecapsulationKey, EncapsulationKey, Error, Item};
use sntrup_kem::{ParameterSet, SharedSecret, Sntrup761, SystemRng};

fn through_the_traits<K: Kem<DecapsulationKey: Decapsulate>>() {
    let (dk, ek) = K::generate_keypair_from_rng(&mut UnwrapErr(SystemRng));
    let (ciphertext, sent) = ek.encapsulate();
    assert_eq!(dk.decapsulate(&ciphertext), sent);
    assert_eq!(dk.encapsulation_key(), &ek);
}

#[test]
fn traits() {
    through_the_traits::<Sntrup761>();
    let dk = DecapsulationKey::<Sntrup761>::generate();
    assert_eq!(DecapsulationKey::new(&dk.to_bytes()), Ok(dk.clone()));
    let ek = EncapsulationKey::new_from_slice(&dk.encapsulation_key().to_bytes()).unwrap();
    assert_eq!(HashSet::from([ek, dk.encapsulation_key().clone()]).len(), 1);
    assert_ne!(Sntrup761::generate_keypair().0, dk);
}

#[test]
fn methods_and_errors() -> Result<(), Box<dyn std::error::Error>> {
    type P = Sntrup761;
    crate::is_plain::<(
        DecapsulationKey<P>,
        EncapsulationKey<P>,
        SharedSecret,
        Error,
        SystemRng,
    )>();
    assert_eq!(
        (
            P::NAME,
            P::ENCAPSULATION_KEY_LEN,
            P::DECAPSULATION_KEY_LEN,
            P::CIPHERTEXT_LEN
        ),
        ("sntrup761", 1158, 1763, 1039)
    );
    assert_ne!(SystemRng.try_next_u64().ok(), SystemRng.try_next_u64().ok());

    let dk = DecapsulationKey::<P>::try_from_rng(&mut SystemRng)?;
    let ek = EncapsulationKey::<P>::from_bytes(dk.encapsulation_key().as_bytes())?;
    let (ciphertext, sent): (Ciphertext<P>, SharedSecret) =
        ek.encapsulate_secret(&mut SystemRng)?;
    assert_eq!(
        dk.decapsulate_secret(&ciphertext)?.as_bytes(),
        sent.as_ref()
    );

    let short = dk.decapsulate_secret(&[0; 3]);
    assert!(matches!(
        short,
        Err(Error::Length {
            item: Item::Ciphertext,
            expected: 1039,
            found: 3,
            ..
        })
    ));
    let mut damaged = dk.to_bytes();
    damaged[1762] ^= 1;
    assert_eq!(
        DecapsulationKey::<P>::from_bytes(&damaged),
        Err(Error::DamagedKey(Damage::Hash))
    );
    assert_ne!(
        Error::Generator.to_string(),
        Error::StuckGenerator.to_string()
    );
    Ok(())
}
