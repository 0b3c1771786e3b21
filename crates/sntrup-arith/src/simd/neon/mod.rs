//! The NEON back end, for little-endian AArch64. A vector is two registers, low half first.

#![expect(unsafe_code, reason = "vector intrinsics")]

/// Calls NEON intrinsics that take no pointer.
macro_rules! intrinsics {
    ($($body:tt)*) => {
        // SAFETY: this module is compiled only for targets that always have NEON.
        unsafe { $($body)* }
    };
}

/// Evaluates intrinsics for each half of a vector, with the constant `$h` set to 0 and then to 1.
macro_rules! halves {
    (|$h:ident| $value:expr) => {
        intrinsics!([
            {
                const $h: usize = 0;
                $value
            },
            {
                const $h: usize = 1;
                $value
            },
        ])
    };
}

/// Defines methods that are one intrinsic on each half of two vectors.
macro_rules! binary {
    ($vector:ty: $($name:ident = $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, a: $vector, b: $vector) -> $vector {
            halves!(|H| $intrinsic(a[H], b[H]))
        }
    )*};
}

mod bytes;
mod lanes;
mod shuffle;
mod words;

use core::arch::aarch64::{int16x8_t, uint8x16_t, uint32x4_t, uint64x2_t};
use core::arch::asm;
use core::mem::transmute_copy;

use super::detect::{Absent, Detect};
use super::token::Token;

pub(crate) type Wide = Absent;
pub(crate) type Narrow = Neon;
pub(crate) type Bytewise = Neon;

/// NEON is part of the target, so it needs no detection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Neon;

/// Thirty-two bytes for which any value is valid.
trait Plain: Copy {}
impl Plain for [u8; 32] {}
impl Plain for [i16; 16] {}
impl Plain for [u32; 8] {}
impl Plain for [u64; 4] {}
impl Plain for [uint8x16_t; 2] {}
impl Plain for [int16x8_t; 2] {}
impl Plain for [uint32x4_t; 2] {}
impl Plain for [uint64x2_t; 2] {}

/// The same bytes as another type. This is how vectors are loaded, stored and reinterpreted.
#[inline(always)]
fn cast<A: Plain, B: Plain>(a: &A) -> B {
    // SAFETY: both types are `Plain`, and the read needs no alignment.
    unsafe { transmute_copy(a) }
}

/// Hides a mask from the optimiser, which could otherwise turn its use into a branch.
#[inline(always)]
fn opaque<A: Plain, B: Plain>(mask: A) -> B {
    let [mut low, mut high]: [uint8x16_t; 2] = cast(&mask);
    // SAFETY: the templates are comments, so nothing runs.
    unsafe {
        asm!("/* {:v} */", inout(vreg) low, options(pure, nomem, nostack, preserves_flags));
        asm!("/* {:v} */", inout(vreg) high, options(pure, nomem, nostack, preserves_flags));
    }
    cast(&[low, high])
}

impl Detect for Neon {
    const NAME: &'static str = "neon";
    type Token = Self;

    #[inline]
    fn detect() -> Option<Self> {
        Some(Self)
    }

    #[inline]
    fn token(self) -> Self {
        self
    }
}

impl Token for Neon {
    #[inline(never)]
    fn outline<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }
}
