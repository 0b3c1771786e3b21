//! Cheaper page faults for large batches.

#![expect(unsafe_code, reason = "a system call on our memory")]

use core::ffi::c_int;
use core::mem::MaybeUninit;
use std::fs::File;
use std::io::Read;

const HUGE_PAGE: usize = 2 << 20;

/// From Linux 6.1. The `libc` crate has it only for glibc.
const MADV_COLLAPSE: c_int = 25;

/// Asks Linux to back the whole huge pages inside `memory` with huge pages, now.
///
/// A key spans three small pages, and faulting those in can cost a quarter as much as making it.
/// This request acts once. `MADV_HUGEPAGE` would stay on the heap after the memory was freed.
pub fn prefault<T>(memory: &mut [MaybeUninit<T>]) {
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let count = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE;
    if count == 0 || !is_on_request() {
        return;
    }
    for i in 0..count {
        // SAFETY: the page lies inside `memory`, which may hold anything.
        let is_refused = unsafe {
            let page = start.add(skipped + i * HUGE_PAGE);
            // The kernel collapses only a range that is in use.
            page.write_volatile(0);
            libc::madvise(page.cast(), HUGE_PAGE, MADV_COLLAPSE) != 0
        };
        if is_refused {
            return;
        }
    }
}

/// Whether the system gives huge pages to those who ask. The request would override "never", and
/// "always" needs none.
fn is_on_request() -> bool {
    let mut setting = [0; 64];
    let file = File::open("/sys/kernel/mm/transparent_hugepage/enabled");
    let len = file
        .and_then(|mut file| file.read(&mut setting))
        .unwrap_or(0);
    str::from_utf8(&setting[..len]).is_ok_and(|setting| setting.contains("[madvise]"))
}
