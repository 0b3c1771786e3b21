//! Memory for pooled keys.

#![expect(unsafe_code, reason = "keys in a mapping")]

use core::marker::PhantomData;
use core::{ptr, slice};

use sntrup_arith::internal::Zeroed;

use super::pages::Pages;

/// An array that grows in place, in memory that is kept from core dumps and from children.
///
/// Its memory starts as zeros, and a child may find it zeroed again.
pub struct Slots<K: Zeroed> {
    pages: Pages,
    /// How many slots have been used. The pages beyond them are untouched, and so cost nothing.
    len: usize,
    owns: PhantomData<K>,
}

impl<K: Zeroed> Slots<K> {
    pub fn new(capacity: usize) -> Option<Self> {
        const { assert!(align_of::<K>() <= 4096, "a page must be aligned for a key") };
        Some(Self {
            pages: Pages::secret(capacity.checked_mul(size_of::<K>())?)?,
            len: 0,
            owns: PhantomData,
        })
    }

    /// Appends blanks until there are `len` slots or the capacity is reached.
    pub fn extend_to(&mut self, len: usize) {
        self.len = len.clamp(self.len, self.pages.bytes / size_of::<K>());
    }

    pub fn as_mut_slice(&mut self) -> &mut [K] {
        // SAFETY: the slots are aligned and lie inside the pages. Each holds zeros, which are a valid
        // `K`, or what was since written to it. `self` is borrowed exclusively.
        unsafe { slice::from_raw_parts_mut(self.pages.start.cast(), self.len) }
    }
}

impl<K: Zeroed> Drop for Slots<K> {
    fn drop(&mut self) {
        // SAFETY: the slots are initialised, and are unmapped next without being read again.
        unsafe { ptr::drop_in_place(self.as_mut_slice()) }
    }
}
