//! How a target offers its vector back ends.

use super::portable::Portable;

/// A token that the CPU may or may not allow.
pub(crate) trait Detect: Copy {
    /// For [`Backend::name`](crate::Backend::name).
    const NAME: &'static str;
    /// Whether this build has the back end at all.
    const IS_BUILT: bool = true;
    /// What the kernels take.
    type Token;

    fn detect() -> Option<Self>;
    fn token(self) -> Self::Token;
}

/// Stands for a back end that this build lacks. It has no value, so no kernel is compiled for it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[allow(dead_code, reason = "x86-64 lacks none")]
pub(crate) enum Absent {}

impl Detect for Absent {
    const NAME: &'static str = "";
    const IS_BUILT: bool = false;
    type Token = Portable;

    #[inline]
    fn detect() -> Option<Self> {
        None
    }

    #[inline]
    fn token(self) -> Portable {
        match self {}
    }
}
