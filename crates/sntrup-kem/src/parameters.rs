//! The six parameter sets.

use hybrid_array::typenum::Unsigned;
use hybrid_array::{ArraySize, sizes};
use kem::Kem;
use sntrup_arith::Ring;
use sntrup_arith::internal::with_clean_stack;

use crate::{DecapsulationKey, EncapsulationKey};

/// One of the six parameter sets.
///
/// This trait is sealed. The items of its hidden supertrait are not public API.
pub trait ParameterSet:
    Kem<
        DecapsulationKey = DecapsulationKey<Self>,
        EncapsulationKey = EncapsulationKey<Self>,
        SharedKeySize = sizes::U32,
    > + Sealed
{
    /// The lower-case name, such as `sntrup761`.
    const NAME: &'static str;
    /// Bytes in an encoded [`EncapsulationKey`].
    const ENCAPSULATION_KEY_LEN: usize = Self::EncapsulationKeySize::USIZE;
    /// Bytes in an encoded [`DecapsulationKey`].
    const DECAPSULATION_KEY_LEN: usize = Self::DecapsulationKeySize::USIZE;
    /// Bytes in a ciphertext.
    const CIPHERTEXT_LEN: usize = Self::CiphertextSize::USIZE;
}

/// What generic code in this workspace needs to know of a set, and users do not.
#[doc(hidden)]
pub trait Sealed {
    type Ring: Ring;
    type EncapsulationKeySize: ArraySize;
    type DecapsulationKeySize: ArraySize;
    /// A small polynomial, four coefficients to a byte.
    type Packed: Bytes;
    /// The `4p` random bytes that select a polynomial.
    type Random: Bytes;
    /// The number `w` of nonzero coefficients in a short polynomial.
    const WEIGHT: usize;

    /// Runs an encapsulation or a decapsulation, and wipes the stack that it used.
    fn wiping_stack<T>(body: impl FnOnce() -> T) -> T;
    /// The same for work that holds a secret key on the stack, or moves one.
    fn wiping_key_stack<T>(body: impl FnOnce() -> T) -> T;
    /// The same for generating keys in place.
    fn wiping_generation_stack<T>(body: impl FnOnce() -> T) -> T;
}

/// An array of bytes whose length generic code cannot name.
pub trait Bytes: AsRef<[u8]> + AsMut<[u8]> + Clone + Send + Sync + Unpin {
    const ZERO: Self;
}

impl<const N: usize> Bytes for [u8; N] {
    const ZERO: Self = [0; N];
}

macro_rules! parameter_set {
    (
        $(#[$doc:meta])*
        $set:ident = $name:literal, $ring:ident, w = $w:literal, sizes = [$pk:ident, $sk:ident, $ct:ident]
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $set;

        impl ParameterSet for $set {
            const NAME: &'static str = $name;
        }

        impl Kem for $set {
            type DecapsulationKey = DecapsulationKey<Self>;
            type EncapsulationKey = EncapsulationKey<Self>;
            type SharedKeySize = sizes::U32;
            type CiphertextSize = sizes::$ct;

            /// # Panics
            ///
            /// If `rng` is stuck. [`DecapsulationKey::try_from_rng`] returns an error instead.
            fn generate_keypair_from_rng<R: rand_core::CryptoRng>(
                rng: &mut R,
            ) -> (DecapsulationKey<Self>, EncapsulationKey<Self>) {
                DecapsulationKey::generate_pair(rng)
            }

            /// # Panics
            ///
            /// If the operating system gives no randomness.
            #[cfg(feature = "getrandom")]
            fn generate_keypair() -> (DecapsulationKey<Self>, EncapsulationKey<Self>) {
                Self::generate_keypair_from_rng(&mut rand_core::UnwrapErr(crate::SystemRng))
            }
        }

        impl Sealed for $set {
            type Ring = sntrup_arith::$ring;
            type EncapsulationKeySize = sizes::$pk;
            type DecapsulationKeySize = sizes::$sk;
            type Packed = [u8; sntrup_arith::$ring::P.div_ceil(4)];
            type Random = [u8; 4 * sntrup_arith::$ring::P];
            const WEIGHT: usize = $w;

            #[inline(always)]
            fn wiping_stack<T>(body: impl FnOnce() -> T) -> T {
                with_clean_stack::<{ stack(sntrup_arith::$ring::P, 24) }, T>(body)
            }

            #[inline(always)]
            fn wiping_key_stack<T>(body: impl FnOnce() -> T) -> T {
                with_clean_stack::<{ stack(sntrup_arith::$ring::P, 48) }, T>(body)
            }

            #[inline(always)]
            fn wiping_generation_stack<T>(body: impl FnOnce() -> T) -> T {
                with_clean_stack::<{ stack(sntrup_arith::$ring::P, 40) }, T>(body)
            }
        }
    };
}

/// The stack that an operation may use: its arrays, and the frames of the deepest kernel.
const fn stack(p: usize, bytes_per_coefficient: usize) -> usize {
    bytes_per_coefficient * p + (8 << 10)
}

parameter_set! {
    /// The smallest set: 994-byte public keys and 897-byte ciphertexts.
    Sntrup653 = "sntrup653", Ring653, w = 288, sizes = [U994, U1518, U897]
}
parameter_set! {
    /// The usual choice, and OpenSSH's: 1158-byte public keys and 1039-byte ciphertexts.
    Sntrup761 = "sntrup761", Ring761, w = 286, sizes = [U1158, U1763, U1039]
}
parameter_set! {
    /// 1322-byte public keys and 1184-byte ciphertexts.
    Sntrup857 = "sntrup857", Ring857, w = 322, sizes = [U1322, U1999, U1184]
}
parameter_set! {
    /// 1505-byte public keys and 1349-byte ciphertexts.
    Sntrup953 = "sntrup953", Ring953, w = 396, sizes = [U1505, U2254, U1349]
}
parameter_set! {
    /// 1623-byte public keys and 1455-byte ciphertexts.
    Sntrup1013 = "sntrup1013", Ring1013, w = 448, sizes = [U1623, U2417, U1455]
}
parameter_set! {
    /// The largest set: 2067-byte public keys and 1847-byte ciphertexts.
    Sntrup1277 = "sntrup1277", Ring1277, w = 492, sizes = [U2067, U3059, U1847]
}
