//! Stand-ins for the C library's clocks and mappings, whose results a pool stores. With the real
//! ones, no two runs would be alike.

#![expect(unsafe_code, reason = "symbols of the C library")]

use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static MAPPINGS: AtomicUsize = AtomicUsize::new(0);

/// Makes the next mappings land where those after the last call did.
pub fn rewind() {
    MAPPINGS.store(0, Relaxed);
}

#[unsafe(no_mangle)]
extern "C" fn clock_gettime(_: c_int, time: &mut MaybeUninit<[i64; 2]>) -> c_int {
    time.write([1, 0]);
    0
}

/// Suggests an address, since qemu never gives the same one twice by itself.
#[unsafe(no_mangle)]
unsafe extern "C" fn mmap(
    address: *mut c_void,
    len: usize,
    access: c_int,
    flags: c_int,
    file: c_int,
    offset: i64,
) -> *mut c_void {
    let suggestion = (1 << 36) + (MAPPINGS.fetch_add(1, Relaxed) << 24);
    let address = if address.is_null() {
        suggestion
    } else {
        address.addr()
    };
    // SAFETY: this is the caller's request, and the kernel ignores a suggestion that is in use.
    unsafe { libc::syscall(libc::SYS_mmap, address, len, access, flags, file, offset) as _ }
}
