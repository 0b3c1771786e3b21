//! The back ends for x86-64.

#![expect(unsafe_code, reason = "vector intrinsics")]

/// Calls intrinsics that take no pointer, from a method of a token that proves their features.
macro_rules! intrinsics {
    ($($body:tt)*) => {
        // SAFETY: the method's `self` exists only if the CPU and the OS support these features.
        unsafe { $($body)* }
    };
}

/// Defines methods that are one intrinsic on two vectors.
macro_rules! binary {
    ($vector:ty: $($name:ident = $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, a: $vector, b: $vector) -> $vector {
            intrinsics!($intrinsic(a, b))
        }
    )*};
}

mod avx2;
#[cfg_attr(sntrup_backend = "avx2", allow(dead_code))]
mod avx512;
mod features;

use avx2::Avx2;

#[cfg(not(sntrup_backend = "avx2"))]
pub(crate) type Wide = avx512::Avx512;
#[cfg(sntrup_backend = "avx2")]
pub(crate) type Wide = super::detect::Absent;
pub(crate) type Narrow = Avx2;
pub(crate) type Bytewise = Avx2;

/// Truth tables for `vpternlog`.
mod logic {
    const A: i32 = 0b1111_0000;
    const B: i32 = 0b1100_1100;
    const C: i32 = 0b1010_1010;

    pub(super) const CHOOSE: i32 = (A & B) | (!A & C);
    pub(super) const PARITY: i32 = A ^ B ^ C;
    pub(super) const MAJORITY: i32 = (A & B) | (A & C) | (B & C);
}

/// The indices of the two bytes of a lane, for `vpermb`. On Intel's CPUs that is one step, and
/// `vpermw` is two.
const fn bytes_of(lane: usize) -> i16 {
    (0x0202 * lane + 0x0100) as i16
}

/// The 32 bits of a pair of lanes, in one load.
#[inline(always)]
fn word(pair: &[i16; 2]) -> i32 {
    bytemuck::cast(*pair)
}
