//! Cheaper page faults for large batches.

#![expect(unsafe_code, reason = "memory advice")]

use core::mem::MaybeUninit;

const HUGE_PAGE: usize = 2 << 20;

/// Asks Linux to back the whole huge pages inside `memory` with huge pages.
///
/// A key spans three small pages, and faulting those in can cost a quarter as much as making it.
pub fn advise<T>(memory: &mut [MaybeUninit<T>]) {
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let len = size_of_val(memory).saturating_sub(skipped) & !(HUGE_PAGE - 1);
    if len > 0 {
        // SAFETY: the range lies inside `memory`, and this advice changes no byte of it. A refusal
        // only leaves the pages small.
        unsafe { libc::madvise(start.add(skipped).cast(), len, libc::MADV_HUGEPAGE) };
    }
}
