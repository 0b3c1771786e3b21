//! Keys and workspaces on the heap: built in place, so that they never pass through the stack, and
//! refused without an abort.

#![expect(unsafe_code, reason = "stable Rust has no such allocation")]

use alloc::alloc::{Layout, alloc};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem::MaybeUninit;

use super::zeroed::Zeroed;

/// A box of zeros, unless the allocator refuses.
pub fn zeroed_box<T: Zeroed>() -> Option<Box<T>> {
    let mut place = empty_box::<T>()?;
    // SAFETY: the box has room for one `T`, and zeros are a valid one.
    unsafe {
        place.as_mut_ptr().write_bytes(0, 1);
        Some(place.assume_init())
    }
}

/// [`Box::new_uninit`], unless the allocator refuses.
pub fn empty_box<T>() -> Option<Box<MaybeUninit<T>>> {
    const { assert!(size_of::<T>() > 0) };
    // SAFETY: the size is not zero.
    let start = unsafe { alloc(Layout::new::<T>()) };
    // SAFETY: the global allocator has just given this block, with the layout of a `T`.
    (!start.is_null()).then(|| unsafe { Box::from_raw(start.cast()) })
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
