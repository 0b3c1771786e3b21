//! The choice of vector instructions, made at run time.

use core::fmt;

use crate::simd::{Detect, RowWise, native};

/// A set of kernels that this CPU can run. Every back end gives the same results.
///
/// ```
/// let backend = sntrup_arith::Backend::detect();
/// println!("computing with {backend}");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Backend(Option<Vectors>);

/// A back end other than the portable one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Vectors {
    Wide(native::Wide),
    Narrow(native::Narrow),
    #[cfg(any(test, feature = "_twin"))]
    Twin,
}

impl Vectors {
    /// Whether this build has any. Keys and workspaces are smaller without.
    pub(crate) const ARE_BUILT: bool =
        native::Narrow::IS_BUILT || cfg!(any(test, feature = "_twin"));
}

impl Backend {
    /// The back end that runs on every CPU.
    pub const PORTABLE: Self = Self(None);

    /// The vectors' kernels on arrays as wide as AVX-512, for tests. It is never detected.
    #[cfg(any(test, feature = "_twin"))]
    #[doc(hidden)]
    pub const TWIN: Self = Self(Some(Vectors::Twin));

    /// The fastest back end for this CPU. The KEM uses this one.
    ///
    /// A build can cap it, with `--cfg sntrup_backend="avx2"` or `"portable"` in `RUSTFLAGS`. The
    /// faster ones are then left out of the program.
    pub fn detect() -> Self {
        Self::available().next().unwrap_or(Self::PORTABLE)
    }

    /// Every back end that this CPU can run and the build allows, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let detected = [
            native::Wide::detect().map(Vectors::Wide),
            native::Narrow::detect().map(Vectors::Narrow),
        ];
        let vectorised = detected.into_iter().filter(Option::is_some).map(Self);
        vectorised.chain([Self::PORTABLE])
    }

    /// Those that are [`available`](Self::available), and then the [`TWIN`](Self::TWIN).
    #[cfg(any(test, feature = "_twin"))]
    #[doc(hidden)]
    pub fn with_twin() -> impl Iterator<Item = Self> {
        Self::available().chain([Self::TWIN])
    }

    /// A short lower-case name, such as `avx512`, `avx2`, `neon`, `simd128` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Some(Vectors::Wide(_)) => native::Wide::NAME,
            Some(Vectors::Narrow(_)) => native::Narrow::NAME,
            #[cfg(any(test, feature = "_twin"))]
            Some(Vectors::Twin) => "twin",
            None => "portable",
        }
    }

    #[inline(always)]
    pub(crate) fn vectors(self) -> Option<Vectors> {
        self.0
    }

    /// The target's back end `T`, unless this one is made of arrays.
    #[inline(always)]
    pub(crate) fn as_native<T: Detect>(self) -> Option<T> {
        matches!(self.0, Some(Vectors::Wide(_) | Vectors::Narrow(_))).then(T::detect)?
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
/// An entry is never inlined, and is generic at most over sizes, for which `ring/tables.rs` makes each
/// ring's instance. Its kernel is therefore compiled in this crate and at its optimisation level, and
/// not in the caller's. A `narrow` entry is for a kernel that has no wide form, and a `vectors` entry
/// for one that has a [plain](crate::plain) form.
macro_rules! entry {
    (narrow $($signature:tt)*) => {
        $crate::simd::backend::entry!(@ Backend dispatch_narrow $($signature)*);
    };
    (vectors $($signature:tt)*) => {
        $crate::simd::backend::entry!(@ Vectors dispatch_vectors $($signature)*);
    };
    (@ $on:ident $dispatch:ident $name:ident $(<$($size:ident),*>)? =
        $kernel:ident $(<$($generic:tt),*>)? ($($arg:ident: $type:ty),*) $(-> $output:ty)?
    ) => {
        #[inline(never)]
        pub(crate) fn $name $(<$(const $size: usize),*>)? (
            backend: $crate::simd::backend::$on, $($arg: $type),*
        ) $(-> $output)? {
            $crate::simd::backend::$dispatch!(backend, |s| $kernel $(::<$($generic),*>)? (s, $($arg),*))
        }
    };
    ($($signature:tt)*) => {
        $crate::simd::backend::entry!(@ Backend dispatch $($signature)*);
    };
}
pub(crate) use entry;

/// Evaluates `$body` with `$s` bound to the token of `$backend`.
macro_rules! dispatch {
    ($backend:expr, |$s:ident| $body:expr) => {
        match $backend.vectors() {
            Some(vectors) => $crate::simd::backend::dispatch_vectors!(vectors, |$s| $body),
            None => {
                let $s = $crate::simd::Portable;
                $body
            }
        }
    };
}
pub(crate) use dispatch;

/// [`dispatch!`] on [`Vectors`].
macro_rules! dispatch_vectors {
    ($vectors:expr, |$s:ident| $body:expr) => {
        match $vectors {
            $crate::simd::backend::Vectors::Wide(wide) => {
                let $s = $crate::simd::Detect::token(wide);
                $body
            }
            $crate::simd::backend::Vectors::Narrow(narrow) => {
                let $s = $crate::simd::Detect::token(narrow);
                $body
            }
            #[cfg(any(test, feature = "_twin"))]
            $crate::simd::backend::Vectors::Twin => {
                let $s = $crate::simd::Twice($crate::simd::Portable);
                $body
            }
        }
    };
}
pub(crate) use dispatch_vectors;

/// [`dispatch!`], where a wide back end runs the very code of the narrow one below it, or of
/// another of the target's that `as` names.
macro_rules! dispatch_narrow {
    ($backend:expr, |$s:ident| $body:expr) => {
        $crate::simd::backend::dispatch_narrow!(as Narrow, $backend, |$s| $body)
    };
    (as $native:ident, $backend:expr, |$s:ident| $body:expr) => {
        match $backend.as_native::<$crate::simd::native::$native>() {
            Some(native) => {
                let $s = $crate::simd::Detect::token(native);
                $body
            }
            None => {
                let $s = $crate::simd::Portable;
                $body
            }
        }
    };
}
pub(crate) use dispatch_narrow;
