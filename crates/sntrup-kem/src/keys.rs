//! What keys hold. They share a file with [`ParameterSet`], because each names the other.

use hybrid_array::sizes::U32;
use hybrid_array::typenum::Unsigned;
use kem::{FromSeed, Kem};
use sntrup_arith::internal::{Operand, wipe, zeroed};
use zeroize::ZeroizeOnDrop;

use crate::hash::Hash;
use crate::set_value::Set;
use crate::sizes::Sealed;

/// One of the six parameter sets.
///
/// This trait is sealed. The items of its hidden supertrait are not public API.
pub trait ParameterSet:
    Kem<
        DecapsulationKey = DecapsulationKey<Self>,
        EncapsulationKey = EncapsulationKey<Self>,
        SharedKeySize = U32,
    > + FromSeed<SeedSize = U32>
    + Sealed
{
    /// The set as a value.
    const SET: Set;
    /// The lower-case name, such as `sntrup761`.
    const NAME: &'static str = Self::SET.name();
    /// Bytes in an encoded [`EncapsulationKey`].
    const ENCAPSULATION_KEY_LEN: usize = Self::EncapsulationKeySize::USIZE;
    /// Bytes in an encoded [`DecapsulationKey`].
    const DECAPSULATION_KEY_LEN: usize = Self::DecapsulationKeySize::USIZE;
    /// Bytes in a ciphertext.
    const CIPHERTEXT_LEN: usize = Self::CiphertextSize::USIZE;
}

/// A public key.
///
/// It keeps its polynomial ready for multiplication, so it is nearly four times as large as its
/// encoding. To use a key only once, [`encapsulate`](crate::encapsulate) needs no such object.
pub struct EncapsulationKey<P: ParameterSet> {
    pub(crate) h: Operand<P::Ring>,
    /// As received: a key can have several encodings, and the hash tells them apart.
    pub(crate) encoded: P::EncapsulationKeyArray,
    /// `H(4, encoded)`.
    pub(crate) hash: Hash,
}

/// A secret key, with its public key.
///
/// It is wiped on drop and prints nothing secret. It keeps three polynomials ready for
/// multiplication, so it is large: 11 KB for sntrup761, or 6 KB without vector back ends. Moving it leaves a
/// copy behind that no drop wipes, so pass it by reference, or make it in a box with the module `boxed`.
pub struct DecapsulationKey<P: ParameterSet> {
    pub(crate) public: EncapsulationKey<P>,
    pub(crate) three_f: Operand<P::Ring>,
    /// `1/g` in R/3.
    pub(crate) v: Operand<P::Ring>,
    pub(crate) packed_f: P::Packed,
    pub(crate) packed_v: P::Packed,
    /// Stands in for `r` when a ciphertext is rejected.
    pub(crate) rho: P::Packed,
    /// `H(3, ρ)`.
    pub(crate) rho_hash: Hash,
}

zeroed!(EncapsulationKey<P: ParameterSet> { h, encoded, hash });
zeroed!(DecapsulationKey<P: ParameterSet> {
    public, three_f, v, packed_f, packed_v, rho, rho_hash
});

#[cfg(feature = "alloc")]
impl<P: ParameterSet> DecapsulationKey<P> {
    /// Field by field, since to assign the whole would put it on the stack first.
    pub(crate) fn copy_from(&mut self, key: &Self) {
        self.public.h = key.public.h;
        self.public.encoded = key.public.encoded;
        self.public.hash = key.public.hash;
        self.three_f = key.three_f;
        self.v = key.v;
        self.packed_f = key.packed_f;
        self.packed_v = key.packed_v;
        self.rho = key.rho;
        self.rho_hash = key.rho_hash;
    }
}

impl<P: ParameterSet> Drop for DecapsulationKey<P> {
    fn drop(&mut self) {
        // The public key too, since an unfinished key has `g` where `h` will be.
        wipe(self);
    }
}

impl<P: ParameterSet> ZeroizeOnDrop for DecapsulationKey<P> {}
