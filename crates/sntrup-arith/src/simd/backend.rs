//! The choice of vector instructions, made at run time.

use core::fmt;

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
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx2(crate::simd::Avx2),
    #[cfg(all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little"
    ))]
    Neon(crate::simd::Neon),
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

    /// A short lower-case name, such as `avx2`, `neon` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Kind::Avx2(_) => "avx2",
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Kind::Neon(_) => "neon",
            Kind::Portable(_) => "portable",
        }
    }

    fn vectorised() -> Option<Self> {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if let Some(token) = crate::simd::Avx2::detect() {
            return Some(Self(Kind::Avx2(token)));
        }
        #[cfg(all(
            target_arch = "aarch64",
            target_feature = "neon",
            target_endian = "little"
        ))]
        return Some(Self(Kind::Neon(crate::simd::Neon)));
        #[allow(unreachable_code, reason = "NEON needs no detection")]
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

/// Defines `$name(backend, …)` as `$kernel(token, …)`: the way in to a kernel.
///
/// An entry is not generic over the ring and is never inlined. Its kernel is therefore compiled
/// once, in this crate and at its optimisation level, and not in the caller's.
macro_rules! entry {
    ($name:ident = $kernel:ident $(<$n:ident>)? ($($arg:ident: $type:ty),*) $(-> $output:ty)?) => {
        #[inline(never)]
        pub(crate) fn $name $(<const $n: usize>)? (
            backend: $crate::simd::backend::Backend,
            $($arg: $type),*
        ) $(-> $output)? {
            $crate::simd::backend::dispatch!(backend, |s| $kernel::<_ $(, $n)?>(s, $($arg),*))
        }
    };
}
pub(crate) use entry;

/// Evaluates `$body` with `$s` bound to the token of `$backend`.
macro_rules! dispatch {
    ($backend:expr, |$s:ident| $body:expr) => {
        match $backend.0 {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            $crate::simd::backend::Kind::Avx2($s) => $body,
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            $crate::simd::backend::Kind::Neon($s) => $body,
            $crate::simd::backend::Kind::Portable($s) => $body,
        }
    };
}
pub(crate) use dispatch;
