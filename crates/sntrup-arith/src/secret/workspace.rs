//! The memory of one operation.

use core::mem::ManuallyDrop;
use core::ops::{Deref, DerefMut};

use super::guard::guarded;
use super::zeroed::{Zeroed, wipe, zeros};

/// The arrays `W` of an operation, wiped by their size on drop, also after a panic.
///
/// It lives where the caller puts it: [`on_stack`], or in a box.
#[expect(missing_debug_implementations, reason = "secret")]
pub struct Workspace<W: Zeroed>(
    /// Its parts need not wipe themselves too.
    ManuallyDrop<W>,
);

crate::zeroed!(Workspace<W: Zeroed> { 0 });

/// Runs a whole operation: [`guarded`], with its workspace on the stack.
#[inline(never)]
pub fn on_stack<W: Zeroed, T>(body: impl FnOnce(&mut W) -> T) -> T {
    let mut workspace = zeros::<Workspace<W>>();
    guarded(|| body(&mut workspace))
}

impl<W: Zeroed> Deref for Workspace<W> {
    type Target = W;

    fn deref(&self) -> &W {
        &self.0
    }
}

impl<W: Zeroed> DerefMut for Workspace<W> {
    fn deref_mut(&mut self) -> &mut W {
        &mut self.0
    }
}

impl<W: Zeroed> Drop for Workspace<W> {
    fn drop(&mut self) {
        wipe(&mut self.0);
    }
}
