//! Keys and workspaces on the heap: built in place, so that they never pass through the stack, and
//! refused without an abort.

#![expect(unsafe_code, reason = "stable Rust has no such allocation")]

use alloc::alloc::{Layout, alloc};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::mem::MaybeUninit;

use sntrup_arith::internal::{Workspace, Zeroed, guarded};

/// The allocator refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfMemory;

impl fmt::Display for OutOfMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("out of memory")
    }
}

/// Runs a whole operation: [`guarded`], with its workspace on the heap.
///
/// The result is moved after the sweep, so any secret in it belongs behind a pointer.
///
/// # Errors
///
/// If there is no memory for the workspace. `body` has then not run.
pub fn on_heap<W: Zeroed, T>(body: impl FnOnce(&mut W) -> T) -> Result<T, OutOfMemory> {
    let mut workspace = zeroed_box::<Workspace<W>>()?;
    Ok(guarded(|| body(&mut workspace)))
}

/// A box of zeros.
///
/// # Errors
///
/// If the allocator refuses.
pub fn zeroed_box<T: Zeroed>() -> Result<Box<T>, OutOfMemory> {
    let mut place = empty_box::<T>()?;
    // SAFETY: the box has room for one `T`, and zeros are a valid one.
    unsafe {
        place.as_mut_ptr().write_bytes(0, 1);
        Ok(place.assume_init())
    }
}

/// Like [`Box::new_uninit`].
pub(crate) fn empty_box<T>() -> Result<Box<MaybeUninit<T>>, OutOfMemory> {
    const { assert!(size_of::<T>() > 0) };
    // SAFETY: the size is not zero.
    let start = unsafe { alloc(Layout::new::<T>()) };
    if start.is_null() {
        return Err(OutOfMemory);
    }
    // SAFETY: the global allocator has just given this block, with the layout of a `T`.
    Ok(unsafe { Box::from_raw(start.cast()) })
}

/// Appends `count` zero elements, or as many as fit without moving the others, and returns them.
pub fn append_zeroed<T: Zeroed>(vector: &mut Vec<T>, count: usize) -> &mut [T] {
    let (len, room) = (vector.len(), vector.spare_capacity_mut());
    let count = count.min(room.len());
    // SAFETY: these elements lie within the capacity, and zeros are valid ones.
    unsafe {
        room.as_mut_ptr().write_bytes(0, count);
        vector.set_len(len + count);
    }
    &mut vector[len..]
}
