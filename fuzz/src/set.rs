//! The six parameter sets, and an independent implementation of each.

use arbitrary::Arbitrary;
use pqcrypto_traits::kem::{Ciphertext, SecretKey, SharedSecret};
use sntrup_kem::ParameterSet;

/// The fuzzer's choice of parameter set.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Set {
    Sntrup653,
    Sntrup761,
    Sntrup857,
    Sntrup953,
    Sntrup1013,
    Sntrup1277,
}

/// Calls a function that is generic over the parameter set, with the one that a [`Set`] names.
#[macro_export]
macro_rules! with_set {
    ($set:expr, $check:ident($($argument:expr),*)) => {
        match $set {
            $crate::Set::Sntrup653 => $check::<sntrup_kem::Sntrup653>($($argument),*),
            $crate::Set::Sntrup761 => $check::<sntrup_kem::Sntrup761>($($argument),*),
            $crate::Set::Sntrup857 => $check::<sntrup_kem::Sntrup857>($($argument),*),
            $crate::Set::Sntrup953 => $check::<sntrup_kem::Sntrup953>($($argument),*),
            $crate::Set::Sntrup1013 => $check::<sntrup_kem::Sntrup1013>($($argument),*),
            $crate::Set::Sntrup1277 => $check::<sntrup_kem::Sntrup1277>($($argument),*),
        }
    };
}

/// A parameter set that PQClean's portable C also implements.
pub trait Peer: ParameterSet {
    /// PQClean's decapsulation. Both inputs have the right length.
    fn peer_decapsulate(secret_key: &[u8], ciphertext: &[u8]) -> Vec<u8>;
}

macro_rules! peers {
    ($($set:ident: $module:ident,)*) => {$(
        impl Peer for sntrup_kem::$set {
            fn peer_decapsulate(secret_key: &[u8], ciphertext: &[u8]) -> Vec<u8> {
                let secret = pqcrypto_ntruprime::$module::decapsulate(
                    &Ciphertext::from_bytes(ciphertext).unwrap(),
                    &SecretKey::from_bytes(secret_key).unwrap(),
                );
                secret.as_bytes().to_vec()
            }
        }
    )*};
}

peers! {
    Sntrup653: sntrup653,
    Sntrup761: sntrup761,
    Sntrup857: sntrup857,
    Sntrup953: sntrup953,
    Sntrup1013: sntrup1013,
    Sntrup1277: sntrup1277,
}
