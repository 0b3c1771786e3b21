//! Memory straight from the kernel.

#![expect(unsafe_code, reason = "mappings and advice on them")]

use core::ffi::{c_int, c_void};
use core::ptr;
use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;

/// A mapping.
pub struct Pages {
    pub start: *mut c_void,
    pub bytes: usize,
}

// SAFETY: a mapping belongs to no thread.
unsafe impl Send for Pages {}
// SAFETY: `Pages` itself never reads or writes the memory, and its owners obey the borrow rules.
unsafe impl Sync for Pages {}

impl Pages {
    fn map(bytes: usize, access: c_int, flags: c_int, file: c_int) -> Option<Self> {
        // SAFETY: the kernel picks the address, so no memory in use is affected.
        let start = unsafe { libc::mmap(ptr::null_mut(), bytes, access, flags, file, 0) };
        (start != libc::MAP_FAILED).then(|| Self { start, bytes })
    }

    fn zeros(bytes: usize, flags: c_int) -> Option<Self> {
        let access = libc::PROT_READ | libc::PROT_WRITE;
        Self::map(bytes, access, flags | libc::MAP_ANON, -1)
    }

    /// The start of `file` as it changes, for reading only.
    pub fn view(file: &File, bytes: usize) -> Option<Self> {
        Self::map(bytes, libc::PROT_READ, libc::MAP_SHARED, file.as_raw_fd())
    }

    /// Zeros that stay shared with every descendant.
    pub fn shared(bytes: usize) -> Option<Self> {
        Self::zeros(bytes, libc::MAP_SHARED)
    }

    /// Private zeros, left out of core dumps and zeroed in a child where the system can do that.
    pub fn secret(bytes: usize) -> Option<Self> {
        #[cfg(not(target_os = "openbsd"))]
        let pages = Self::zeros(bytes, libc::MAP_PRIVATE)?;
        #[cfg(target_os = "openbsd")]
        let pages = Self::zeros(bytes, libc::MAP_PRIVATE | libc::MAP_CONCEAL)?;

        for &(advise, advice) in ADVICE {
            // SAFETY: the range is this mapping, and no advice changes it in this process.
            let failed = unsafe { advise(pages.start, bytes, advice) } != 0;
            // A lasting refusal is harmless. A passing one could leave the canary unadvised and
            // later keys advised, and a child would then take zeros for keys.
            let error = io::Error::last_os_error().raw_os_error();
            if failed && matches!(error, Some(libc::ENOMEM | libc::EAGAIN)) {
                return None;
            }
        }
        Some(pages)
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        // SAFETY: the range is this mapping, and nothing borrows from it any more.
        unsafe { libc::munmap(self.start, self.bytes) };
    }
}

/// A call like `madvise`, and its last argument.
type Advice = (
    unsafe extern "C" fn(*mut c_void, usize, c_int) -> c_int,
    c_int,
);

const ADVICE: &[Advice] = &[
    #[cfg(any(target_os = "linux", target_os = "android"))]
    (libc::madvise, libc::MADV_DONTDUMP),
    #[cfg(any(target_os = "linux", target_os = "android"))]
    (libc::madvise, libc::MADV_WIPEONFORK),
    #[cfg(any(target_os = "freebsd", target_os = "dragonfly"))]
    (libc::madvise, libc::MADV_NOCORE),
    #[cfg(target_os = "freebsd")]
    (libc::minherit, libc::INHERIT_ZERO),
    #[cfg(any(target_os = "netbsd", target_os = "openbsd"))]
    (libc::minherit, libc::MAP_INHERIT_ZERO),
];
