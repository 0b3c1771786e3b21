//! Implicit rejection looks at the whole ciphertext.

use sntrup_kem::kem::{Encapsulate, KeyExport};

use crate::backends;
use crate::generators::shake;
use crate::specification::{Specified, rejection_key};

test_each_set!(any_changed_byte_gives_the_rejection_key);

fn any_changed_byte_gives_the_rejection_key<P: Specified>() {
    let rng = &mut shake("rejection");
    let (dk, ek) = P::generate_keypair_from_rng(rng);
    let (ct, _) = ek.encapsulate_with_rng(rng);
    for position in 0..P::CIPHERTEXT_LEN {
        let mut forged = ct.to_vec();
        forged[position] ^= 1 << (position % 8);
        let expected = rejection_key::<P>(&dk.to_bytes(), &forged);
        for backend in backends::all() {
            let secret = dk.decapsulate_secret_on(backend, &forged).unwrap();
            assert_eq!(
                secret.as_bytes()[..],
                expected,
                "byte {position}, {backend}"
            );
        }
    }
}
