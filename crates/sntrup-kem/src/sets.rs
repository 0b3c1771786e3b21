//! The six parameter sets.

use hybrid_array::sizes;
use kem::{FromSeed, Kem, Seed};
use sntrup_arith::Ring;

use crate::api::decapsulation_key::{generate_pair, pair_from_seed};
use crate::keys::{DecapsulationKey, EncapsulationKey, ParameterSet};
use crate::set_value::Set;
use crate::sizes::{Sealed, first_short};
#[cfg(feature = "getrandom")]
use crate::system_rng::SystemRng;

macro_rules! parameter_set {
    (
        $(#[$doc:meta])*
        $set:ident = $ring:ident, w = $w:literal, sizes = [$pk:ident, $sk:ident, $ct:ident]
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $set;

        impl ParameterSet for $set {
            const SET: Set = Set::$set;
        }

        const _: () = assert!(
            Set::$set.encapsulation_key_len() == $set::ENCAPSULATION_KEY_LEN
                && Set::$set.decapsulation_key_len() == $set::DECAPSULATION_KEY_LEN
                && Set::$set.ciphertext_len() == $set::CIPHERTEXT_LEN
                && Set::$set.packed_len() == size_of::<<$set as Sealed>::Packed>()
        );

        impl Kem for $set {
            type DecapsulationKey = DecapsulationKey<Self>;
            type EncapsulationKey = EncapsulationKey<Self>;
            type SharedKeySize = sizes::U32;
            type CiphertextSize = sizes::$ct;

            /// # Panics
            ///
            /// If `rng` gives no usable polynomial. [`DecapsulationKey::try_from_rng`] returns an
            /// error instead.
            fn generate_keypair_from_rng<R: rand_core::CryptoRng>(
                rng: &mut R,
            ) -> (DecapsulationKey<Self>, EncapsulationKey<Self>) {
                generate_pair(rng)
            }

            /// # Panics
            ///
            /// If the operating system gives no randomness.
            #[cfg(feature = "getrandom")]
            fn generate_keypair() -> (DecapsulationKey<Self>, EncapsulationKey<Self>) {
                Self::generate_keypair_from_rng(&mut rand_core::UnwrapErr(SystemRng))
            }
        }

        impl FromSeed for $set {
            type SeedSize = sizes::U32;

            /// The key that ChaCha20 gives on this seed, in every release and in the `sntrup` crate.
            // Or every build would compile key generation for all six sets.
            #[inline]
            fn from_seed(seed: &Seed<Self>) -> (DecapsulationKey<Self>, EncapsulationKey<Self>) {
                pair_from_seed(&seed.0)
            }
        }

        impl Sealed for $set {
            type Ring = sntrup_arith::$ring;
            type EncapsulationKeySize = sizes::$pk;
            type DecapsulationKeySize = sizes::$sk;
            type Packed = [u8; sntrup_arith::$ring::P.div_ceil(4)];
            type EncapsulationKeyArray = [u8; Self::ENCAPSULATION_KEY_LEN];
            type DecapsulationKeyArray = [u8; Self::DECAPSULATION_KEY_LEN];
            type CiphertextArray = [u8; Self::CIPHERTEXT_LEN];
            const WEIGHT: usize = $w;
            const FIRST_SHORT: Self::Packed = first_short(sntrup_arith::$ring::P, $w);
        }
    };
}

parameter_set! {
    /// The smallest set: 994-byte public keys and 897-byte ciphertexts.
    Sntrup653 = Ring653, w = 288, sizes = [U994, U1518, U897]
}
parameter_set! {
    /// The usual choice, and OpenSSH's: 1158-byte public keys and 1039-byte ciphertexts.
    Sntrup761 = Ring761, w = 286, sizes = [U1158, U1763, U1039]
}
parameter_set! {
    /// 1322-byte public keys and 1184-byte ciphertexts.
    Sntrup857 = Ring857, w = 322, sizes = [U1322, U1999, U1184]
}
parameter_set! {
    /// 1505-byte public keys and 1349-byte ciphertexts.
    Sntrup953 = Ring953, w = 396, sizes = [U1505, U2254, U1349]
}
parameter_set! {
    /// 1623-byte public keys and 1455-byte ciphertexts.
    Sntrup1013 = Ring1013, w = 448, sizes = [U1623, U2417, U1455]
}
parameter_set! {
    /// The largest set: 2067-byte public keys and 1847-byte ciphertexts.
    Sntrup1277 = Ring1277, w = 492, sizes = [U2067, U3059, U1847]
}

/// Evaluates `$body` with `$P` as the type of the [`Set`] `$set`. That links all six.
#[cfg(feature = "alloc")]
macro_rules! with_type {
    ($set:expr, $P:ident => $body:expr) => {
        with_type!(@ $set, $P, $body, Sntrup653 Sntrup761 Sntrup857 Sntrup953 Sntrup1013 Sntrup1277)
    };
    (@ $set:expr, $P:ident, $body:expr, $($name:ident)*) => {
        match $set {$(
            $crate::set_value::Set::$name => {
                type $P = $crate::sets::$name;
                $body
            }
        )*}
    };
}

#[cfg(feature = "alloc")]
pub(crate) use with_type;
