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
pub unsafe trait Zeroed: Sized {}

/// The value whose bytes are all zero. A constant would carry those bytes in the program.
#[inline(always)]
pub const fn zeros<T: Zeroed>() -> T {
    // SAFETY: that is what the trait promises.
    unsafe { core::mem::zeroed() }
}

/// Zeroes every byte of `value`, padding included, in a way that the optimiser may not remove.
#[inline]
pub fn wipe<T: Zeroed>(value: &mut T) {
    // SAFETY: the reference is valid for writes, and zeros are a valid `T`.
    unsafe { core::ptr::from_mut(value).write_bytes(0, 1) };
    optimization_barrier(value);
}

/// Moves a value over `blank`, which is not dropped, and wipes where it was.
#[inline]
pub fn hand_over<T: Zeroed>(value: &mut T, blank: &mut T) {
    // SAFETY: two exclusive references do not overlap, and the wipe leaves only one owner.
    unsafe { core::ptr::from_mut(blank).copy_from_nonoverlapping(value, 1) };
    wipe(value);
}

/// Implements [`Zeroed`] for a struct. It compiles only if every field is listed and is `Zeroed`.
#[doc(hidden)]
#[macro_export]
macro_rules! zeroed {
    ($name:ident $(<$($parameter:ident: $bound:path),+>)? { $($field:tt),+ $(,)? }) => {
        #[doc(hidden)]
        #[allow(unsafe_code)]
        // SAFETY: a struct is valid if its fields are, and the function below shows that each is.
        unsafe impl $(<$($parameter: $bound),+>)? $crate::internal::Zeroed
            for $name $(<$($parameter),+>)? {}

        const _: () = {
            #[allow(dead_code, clippy::init_numbered_fields)]
            fn by_field $(<$($parameter: $bound),+>)? () -> $name $(<$($parameter),+>)? {
                $name { $($field: $crate::internal::zeros()),+ }
            }
        };
    };
}

zeroed!(Aligned<T: Zeroed> { 0 });

// SAFETY: any bytes are an integer.
unsafe impl Zeroed for u8 {}
// SAFETY: likewise.
unsafe impl Zeroed for i16 {}
// SAFETY: likewise.
unsafe impl Zeroed for u32 {}
// SAFETY: likewise.
unsafe impl Zeroed for u64 {}
// SAFETY: an array is valid if its elements are.
unsafe impl<T: Zeroed, const N: usize> Zeroed for [T; N] {}
// SAFETY: it has the same valid values as `T`.
unsafe impl<T: Zeroed> Zeroed for ManuallyDrop<T> {}
// SAFETY: any bytes are valid.
unsafe impl<T> Zeroed for MaybeUninit<T> {}
