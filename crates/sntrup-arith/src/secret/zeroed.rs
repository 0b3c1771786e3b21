//! Types that can be made, and wiped, by writing zeros.

#![expect(unsafe_code, reason = "wiping")]

use core::mem::{ManuallyDrop, MaybeUninit};

use zeroize::optimization_barrier;

use crate::simd::Aligned;

/// Plain data, which holds no secret when all its bytes are zero.
///
/// For a struct, use [`zeroed!`](crate::internal::zeroed), which checks the fields.
///
/// ```compile_fail,E0277
/// struct Key { bytes: [u8; 32], owner: &'static str }
/// sntrup_arith::internal::zeroed!(Key { bytes, owner });
/// ```
///
/// # Safety
///
/// All-zero bytes must be a valid value of the type.
pub unsafe trait Zeroed: Sized {
    /// That value.
    const ZERO: Self;
}

/// Zeroes every byte of `value`, padding included, in a way that the optimiser may not remove.
#[inline]
pub fn wipe<T: Zeroed>(value: &mut T) {
    // SAFETY: the reference is valid for writes, and zeros are a valid `T`.
    unsafe { core::ptr::from_mut(value).write_bytes(0, 1) };
    optimization_barrier(value);
}

/// Implements [`Zeroed`] for a struct. It compiles only if every field is listed and is `Zeroed`.
#[doc(hidden)]
#[macro_export]
macro_rules! zeroed {
    ($name:ident $(<$($parameter:ident: $bound:path),+>)? { $($field:tt),+ $(,)? }) => {
        #[allow(unsafe_code)]
        // SAFETY: a struct is valid if its fields are, and `ZERO` shows that each is `Zeroed`.
        unsafe impl $(<$($parameter: $bound),+>)? $crate::internal::Zeroed
            for $name $(<$($parameter),+>)?
        {
            const ZERO: Self = Self { $($field: $crate::internal::Zeroed::ZERO),+ };
        }
    };
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        // SAFETY: any bytes are an integer.
        unsafe impl Zeroed for $integer {
            const ZERO: Self = 0;
        }
    )*};
}

integers!(u8 i16 u64);
zeroed!(Aligned<T: Zeroed> { 0 });

// SAFETY: an array is valid if its elements are.
unsafe impl<T: Zeroed, const N: usize> Zeroed for [T; N] {
    const ZERO: Self = [T::ZERO; N];
}

// SAFETY: it has the same valid values as `T`.
unsafe impl<T: Zeroed> Zeroed for ManuallyDrop<T> {
    const ZERO: Self = Self::new(T::ZERO);
}

// SAFETY: any bytes are valid.
unsafe impl<T> Zeroed for MaybeUninit<T> {
    const ZERO: Self = Self::zeroed();
}
