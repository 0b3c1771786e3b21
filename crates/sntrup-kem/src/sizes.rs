//! The ring, the weight and the array types of a parameter set.

use hybrid_array::ArraySize;
use sntrup_arith::Ring;
use sntrup_arith::internal::Zeroed;

/// What generic code in this workspace needs to know of a set, and users do not.
#[doc(hidden)]
pub trait Sealed {
    type Ring: Ring;
    type EncapsulationKeySize: ArraySize;
    type DecapsulationKeySize: ArraySize;
    /// A small polynomial, four coefficients to a byte.
    type Packed: ByteArray;
    type EncapsulationKeyArray: ByteArray;
    type DecapsulationKeyArray: ByteArray;
    type CiphertextArray: ByteArray;
    /// The number `w` of nonzero coefficients in a short polynomial.
    const WEIGHT: usize;
    /// The short polynomial that is `w` ones and then zeros.
    const FIRST_SHORT: Self::Packed;
}

/// An array of bytes whose length generic code cannot name.
pub trait ByteArray: AsRef<[u8]> + AsMut<[u8]> + Zeroed + Copy + Send + Sync + Unpin {
    /// The bytes of several arrays, end to end.
    #[cfg(feature = "serde")]
    fn flatten(arrays: &mut [Self]) -> &mut [u8];
}

impl<const N: usize> ByteArray for [u8; N] {
    #[cfg(feature = "serde")]
    fn flatten(arrays: &mut [Self]) -> &mut [u8] {
        arrays.as_flattened_mut()
    }
}

/// `w` ones and then `p − w` zeros, packed.
pub(crate) const fn first_short<const N: usize>(p: usize, w: usize) -> [u8; N] {
    let (mut packed, mut i) = ([0; N], 0);
    while i < p {
        let digit = if i < w { 2 } else { 1 };
        packed[i >> 2] |= digit << (2 * (i & 3));
        i += 1;
    }
    packed
}
