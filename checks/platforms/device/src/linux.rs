//! A Linux process, with the C library but no `std`, as `sntrup-ffi` is built.

use core::ffi::{c_int, c_void};
use core::panic::PanicInfo;

#[link(name = "c")]
unsafe extern "C" {
    static stdin: *mut c_void;
    static stdout: *mut c_void;
    fn fread(start: *mut u8, size: usize, count: usize, file: *mut c_void) -> usize;
    fn fwrite(start: *const u8, size: usize, count: usize, file: *mut c_void) -> usize;
    safe fn abort() -> !;
}

#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    crate::answer();
    0
}

pub fn read(out: &mut [u8]) {
    // SAFETY: the slice is writable for its length, and the stream is open.
    assert!(unsafe { fread(out.as_mut_ptr(), 1, out.len(), stdin) } == out.len());
}

pub fn write(bytes: &[u8]) {
    // SAFETY: the slice is readable for its length, and the stream is open.
    assert!(unsafe { fwrite(bytes.as_ptr(), 1, bytes.len(), stdout) } == bytes.len());
}

#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    abort()
}
