//! The choice of vector instructions, made at run time.

use core::fmt;

#[cfg(target_arch = "x86_64")]
use crate::simd::Avx2;
use crate::simd::Portable;

/// A set of kernels that this CPU can run. Every back end gives the same results.
///
/// ```
/// let backend = sntrup_arith::Backend::detect();
/// println!("computing with {backend}");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Backend(pub(crate) Kind);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    Portable(Portable),
}

impl Backend {
    /// The back end that runs on every CPU.
    pub const PORTABLE: Self = Self(Kind::Portable(Portable));

    /// The fastest back end for this CPU. The KEM uses this one.
    pub fn detect() -> Self {
        Self::vectorised().unwrap_or(Self::PORTABLE)
    }

    /// Every back end that this CPU can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::vectorised().into_iter().chain([Self::PORTABLE])
    }

    /// A short lower-case name, such as `avx2` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(_) => "avx2",
            Kind::Portable(_) => "portable",
        }
    }

    fn vectorised() -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        if let Some(token) = Avx2::detect() {
            return Some(Self(Kind::Avx2(token)));
        }
        None
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Evaluates `$body` with `$s` bound to the token of `$backend`.
///
/// Use it only in functions that are not generic over the ring. Those are compiled in this crate,
/// once for all rings and at this crate's optimisation level.
macro_rules! dispatch {
    ($backend:expr, |$s:ident| $body:expr) => {
        match $backend.0 {
            #[cfg(target_arch = "x86_64")]
            $crate::backend::Kind::Avx2($s) => $body,
            $crate::backend::Kind::Portable($s) => $body,
        }
    };
}
pub(crate) use dispatch;
