//! The back end for any CPU: plain arrays, which the compiler vectorises where it can.
//!
//! Arithmetic wraps explicitly, because an overflow check would branch on secrets.

/// An array whose element `$i` is `$value`. Unlike `array::from_fn`, it is always inlined.
macro_rules! lanewise {
    (|$i:ident| $value:expr) => {{
        let mut lanes = [0; _];
        let mut $i = 0;
        while $i < lanes.len() {
            lanes[$i] = $value;
            $i += 1;
        }
        lanes
    }};
}

/// Defines methods that apply one expression to each lane of two vectors.
macro_rules! binary {
    ($vector:ty: $($name:ident = |$a:ident, $b:ident| $value:expr;)*) => {$(
        // A small device has no vectors to keep these in, and little flash.
        #[cfg_attr(target_os = "none", inline(never))]
        #[cfg_attr(not(target_os = "none"), inline(always))]
        fn $name(self, a: $vector, b: $vector) -> $vector {
            lanewise!(|i| {
                let ($a, $b) = (a[i], b[i]);
                $value
            })
        }
    )*};
}

mod bytes;
mod lanes;
mod shuffle;
mod words;

use super::token::Token;

/// The back end that needs nothing of the CPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Portable;

impl Token for Portable {
    const UNROLLS: bool = false;

    #[inline(never)]
    fn outline<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }

    #[inline(never)]
    fn step<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }
}

/// Hides a mask from the optimiser, which could otherwise turn its use into a branch.
#[inline(always)]
fn opaque<T>(mask: T) -> T {
    core::hint::black_box(mask)
}
