//! What docs/moving.md says of RustCrypto's crate. It is tested here, because in the workspace its
//! name would make `cargo -p sntrup-kem` ambiguous.

use chacha20::ChaCha20Rng;
use rustcrypto::{SntrupKem, SntrupParams};
use serde_json::{from_str, to_string};
use sntrup_kem::kem::KeyExport;
use sntrup_kem::rand_core::SeedableRng;
use sntrup_kem::{DecapsulationKey, EncapsulationKey, ParameterSet};

/// Moves their keys by bytes and by JSON. Returns how many seeds give us another key, and how many
/// of our ciphertexts give them another secret.
fn disagreements<P: ParameterSet, Theirs: SntrupParams>(seeds: u8) -> [u8; 2] {
    let rng = &mut ChaCha20Rng::from_seed([1; 32]);
    let [mut keys, mut secrets] = [0; 2];
    for byte in 0..seeds {
        let (ek, dk) = SntrupKem::<Theirs>::generate_key_deterministic(&[byte; 32]);
        let moved = DecapsulationKey::<P>::from_bytes(dk.as_ref()).unwrap();
        assert_eq!(moved, from_str(&to_string(&dk).unwrap()).unwrap());
        let public: EncapsulationKey<P> = from_str(&to_string(&ek).unwrap()).unwrap();
        assert_eq!(public.as_bytes(), ek.as_ref());

        let (ciphertext, sent) = public.encapsulate_secret(rng).unwrap();
        assert_eq!(moved.decapsulate_secret(&ciphertext).unwrap(), sent);

        let received = dk.decapsulate(&ciphertext[..].try_into().unwrap());
        secrets += u8::from(received.as_ref() != sent.as_bytes());
        keys += u8::from(P::from_seed(&[byte; 32].into()).0.to_bytes()[..] != *dk.as_ref());
    }
    [keys, secrets]
}

#[test]
fn rustcryptos_keys_load_and_it_agrees_with_us_but_for_sntrup1277() {
    use {rustcrypto as theirs, sntrup_kem as ours};
    let others = [
        disagreements::<ours::Sntrup653, theirs::Sntrup653Params>(12),
        disagreements::<ours::Sntrup761, theirs::Sntrup761Params>(12),
        disagreements::<ours::Sntrup857, theirs::Sntrup857Params>(12),
        disagreements::<ours::Sntrup953, theirs::Sntrup953Params>(12),
        disagreements::<ours::Sntrup1013, theirs::Sntrup1013Params>(12),
    ];
    assert_eq!(others, [[0, 0]; 5]);
    let [keys, secrets] = disagreements::<ours::Sntrup1277, theirs::Sntrup1277Params>(24);
    assert!(keys > 0 && secrets > 0, "{keys} keys, {secrets} secrets");
}
