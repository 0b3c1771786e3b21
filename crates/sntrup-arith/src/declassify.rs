//! The one way for a fact about a secret to become public.

/// Whether `value` is nonzero, which the caller is allowed to branch on.
///
/// Every call says why the answer may be public.
#[inline]
pub fn is_nonzero(value: i16) -> bool {
    core::hint::black_box(value) != 0
}
