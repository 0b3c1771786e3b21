//! The back end for WebAssembly's `simd128`. A vector is two registers, low half first.

/// Evaluates `$value` for each half of a vector, with the constant `$h` set to 0 and then to 1.
macro_rules! halves {
    (|$h:ident| $value:expr) => {
        [
            {
                const $h: usize = 0;
                $value
            },
            {
                const $h: usize = 1;
                $value
            },
        ]
    };
}

/// Defines methods that are one intrinsic on each half of two vectors.
macro_rules! binary {
    ($($name:ident = $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, a: Vector, b: Vector) -> Vector {
            halves!(|H| $intrinsic(a[H], b[H]))
        }
    )*};
}

mod lanes;
mod shuffle;
mod words;

use core::arch::wasm32::v128;

use super::detect::{Absent, Detect};
use super::token::Token;

pub(crate) type Wide = Absent;
pub(crate) type Narrow = Simd128;
pub(crate) type Bytewise = Absent;

type Vector = [v128; 2];

/// A module cannot ask its engine for features, so this one is there if the build turns it on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Simd128;

impl Detect for Simd128 {
    const NAME: &'static str = "simd128";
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

impl Token for Simd128 {
    #[inline(never)]
    fn outline<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }
}
