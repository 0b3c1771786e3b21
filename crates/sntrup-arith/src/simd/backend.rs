//! The choice of vector instructions, made at run time.

use core::fmt;

use crate::simd::{Portable, RowWise};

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
    Avx512(crate::simd::Avx512),
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx2(crate::simd::Avx2),
    #[cfg(all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little"
    ))]
    Neon(crate::simd::Neon),
    Portable(Portable),
    #[cfg(any(test, feature = "_twin"))]
    Twin(crate::simd::Twice<Portable>),
}

impl Backend {
    /// The back end that runs on every CPU.
    pub const PORTABLE: Self = Self(Kind::Portable(Portable));

    /// Portable code that is as wide as AVX-512, for tests. It is never detected.
    #[cfg(any(test, feature = "_twin"))]
    #[doc(hidden)]
    pub const TWIN: Self = Self(Kind::Twin(crate::simd::Twice(Portable)));

    /// The fastest back end for this CPU. The KEM uses this one.
    ///
    /// A build can cap it, with `--cfg sntrup_backend="avx2"` or `"portable"` in `RUSTFLAGS`.
    pub fn detect() -> Self {
        Self::available().next().unwrap_or(Self::PORTABLE)
    }

    /// Every back end that this CPU can run and the build allows, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let vectorised: [Option<Kind>; _] = [
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            crate::simd::Avx512::detect()
                .filter(|_| !cfg!(sntrup_backend = "avx2"))
                .map(Kind::Avx512),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            crate::simd::Avx2::detect().map(Kind::Avx2),
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Some(Kind::Neon(crate::simd::Neon)),
        ];
        let allowed = vectorised
            .into_iter()
            .flatten()
            .filter(|_| !cfg!(sntrup_backend = "portable"));
        allowed.map(Self).chain([Self::PORTABLE])
    }

    /// Those that are [`available`](Self::available), and then the [`TWIN`](Self::TWIN).
    #[cfg(any(test, feature = "_twin"))]
    #[doc(hidden)]
    pub fn with_twin() -> impl Iterator<Item = Self> {
        Self::available().chain([Self::TWIN])
    }

    /// A short lower-case name, such as `avx512`, `avx2`, `neon` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Kind::Avx512(_) => "avx512",
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Kind::Avx2(_) => "avx2",
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Kind::Neon(_) => "neon",
            Kind::Portable(_) => "portable",
            #[cfg(any(test, feature = "_twin"))]
            Kind::Twin(_) => "twin",
        }
    }

    /// Whether its vectors have 512 bits.
    pub(crate) fn is_wide(self) -> bool {
        const fn rows<S: RowWise>(_: &S) -> usize {
            S::ROWS
        }
        dispatch!(self, |s| rows(&s) > 1)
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
/// once, in this crate and at its optimisation level, and not in the caller's. A `narrow` entry
/// is for a kernel that has no wide form.
macro_rules! entry {
    (narrow $($signature:tt)*) => {
        $crate::simd::backend::entry!(@ dispatch_narrow $($signature)*);
    };
    (@ $dispatch:ident $name:ident = $kernel:ident($($arg:ident: $type:ty),*) $(-> $output:ty)?) => {
        #[inline(never)]
        pub(crate) fn $name(backend: $crate::simd::backend::Backend, $($arg: $type),*) $(-> $output)? {
            $crate::simd::backend::$dispatch!(backend, |s| $kernel(s, $($arg),*))
        }
    };
    ($($signature:tt)*) => {
        $crate::simd::backend::entry!(@ dispatch $($signature)*);
    };
}
pub(crate) use entry;

/// Evaluates `$body` with `$s` bound to the token of `$backend`.
macro_rules! dispatch {
    ($backend:expr, |$s:ident| $body:expr) => {
        $crate::simd::backend::dispatch!($backend, |$s| $body, avx512: $body, twin: $body)
    };
    ($backend:expr, |$s:ident| $body:expr, avx512: $avx512:expr, twin: $twin:expr) => {
        match $backend.0 {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            $crate::simd::backend::Kind::Avx512($s) => $avx512,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            $crate::simd::backend::Kind::Avx2($s) => $body,
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            $crate::simd::backend::Kind::Neon($s) => $body,
            $crate::simd::backend::Kind::Portable($s) => $body,
            #[cfg(any(test, feature = "_twin"))]
            $crate::simd::backend::Kind::Twin($s) => $twin,
        }
    };
}
pub(crate) use dispatch;

/// [`dispatch!`], where a wide back end runs the very code of the narrow one below it.
macro_rules! dispatch_narrow {
    ($backend:expr, |$s:ident| $body:expr) => {
        $crate::simd::backend::dispatch!(
            $backend,
            |$s| $body,
            avx512: { let $s = $s.avx2::<false>(); $body },
            twin: { let $s = $s.0; $body }
        )
    };
}
pub(crate) use dispatch_narrow;
