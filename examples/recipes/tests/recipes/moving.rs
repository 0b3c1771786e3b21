//! What docs/moving.md says of RustCrypto's crate. It is tested here, because in the workspace its
//! name would make `cargo -p sntrup-kem` ambiguous.

use rustcrypto::{SntrupKem, SntrupParams};
use serde_json::{from_str, to_string};
use sntrup_kem::kem::KeyExport;
use sntrup_kem::{DecapsulationKey, EncapsulationKey, ParameterSet, SystemRng};

/// Moves their keys by bytes and by JSON, and returns how many seeds gave other keys than ours.
fn differing_seeds<P: ParameterSet, Theirs: SntrupParams>(seeds: u8) -> usize {
    let differs = |&byte: &u8| {
        let (ek, dk) = SntrupKem::<Theirs>::generate_key_deterministic(&[byte; 32]);
        let moved = DecapsulationKey::<P>::from_bytes(dk.as_ref()).unwrap();
        assert_eq!(moved, from_str(&to_string(&dk).unwrap()).unwrap());
        let public: EncapsulationKey<P> = from_str(&to_string(&ek).unwrap()).unwrap();
        assert_eq!(public.as_bytes(), ek.as_ref());

        let (ciphertext, sent) = public.encapsulate_secret(&mut SystemRng).unwrap();
        assert_eq!(moved.decapsulate_secret(&ciphertext).unwrap(), sent);
        let received = dk.decapsulate(&ciphertext[..].try_into().unwrap());
        assert_eq!(received.as_ref(), sent.as_bytes());

        P::from_seed(&[byte; 32].into()).0.to_bytes()[..] != *dk.as_ref()
    };
    (0..seeds).filter(differs).count()
}

#[test]
fn rustcryptos_keys_load_and_its_seeds_agree_but_for_sntrup1277() {
    use {rustcrypto as theirs, sntrup_kem as ours};
    assert_eq!(
        differing_seeds::<ours::Sntrup653, theirs::Sntrup653Params>(3),
        0
    );
    assert_eq!(
        differing_seeds::<ours::Sntrup761, theirs::Sntrup761Params>(3),
        0
    );
    assert_eq!(
        differing_seeds::<ours::Sntrup857, theirs::Sntrup857Params>(3),
        0
    );
    assert_eq!(
        differing_seeds::<ours::Sntrup953, theirs::Sntrup953Params>(3),
        0
    );
    assert_eq!(
        differing_seeds::<ours::Sntrup1013, theirs::Sntrup1013Params>(3),
        0
    );
    assert_ne!(
        differing_seeds::<ours::Sntrup1277, theirs::Sntrup1277Params>(12),
        0
    );
}
