//! Cheaper page faults for large batches.

#![expect(unsafe_code, reason = "memory advice")]

use core::mem::MaybeUninit;

/// A multiple of every page size that Linux uses.
const PAGES: usize = 64 << 10;

/// Asks Linux to map the pages of `memory` in one call.
///
/// A key spans three pages, and faulting those in one by one can cost a quarter as much as making
/// it. Huge pages would do too, but that advice stays on the heap after the memory is freed.
pub fn prefault<T>(memory: &mut [MaybeUninit<T>]) {
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(PAGES);
    let len = size_of_val(memory).saturating_sub(skipped) & !(PAGES - 1);
    if len > 0 {
        // SAFETY: the range lies inside `memory`, and this call changes no byte of it. A refusal
        // only leaves the pages to fault.
        unsafe { libc::madvise(start.add(skipped).cast(), len, libc::MADV_POPULATE_WRITE) };
    }
}
