//! What `std` would provide, from the C library alone. That leaves out formatting, backtraces and the
//! unwinder.

#![expect(unsafe_code, reason = "calls to the C library")]

use core::alloc::{GlobalAlloc, Layout};
use core::panic::PanicInfo;
use core::ptr::null_mut;

#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    const MESSAGE: &str = "libsntrup has a bug, and stops the program\n";
    // SAFETY: the message is readable for its length.
    unsafe {
        libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
        libc::abort()
    }
}

#[global_allocator]
static ALLOCATOR: Malloc = Malloc;

struct Malloc;

// SAFETY: `posix_memalign` gives a block of this size and alignment, or fails.
unsafe impl GlobalAlloc for Malloc {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (mut start, alignment) = (null_mut(), layout.align().max(size_of::<usize>()));
        // SAFETY: the alignment is a power of two, and at least a pointer's size.
        match unsafe { libc::posix_memalign(&mut start, alignment, layout.size()) } {
            0 => start.cast(),
            _ => null_mut(),
        }
    }

    unsafe fn dealloc(&self, start: *mut u8, _: Layout) {
        // SAFETY: the caller got this block from `alloc`.
        unsafe { libc::free(start.cast()) };
    }
}
