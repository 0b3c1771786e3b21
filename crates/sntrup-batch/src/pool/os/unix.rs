//! Fork detection and memory for keys, on Unix.
//!
//! There are three defences against `fork`, and each works without the others:
//!
//! | Defence | Misses |
//! |---|---|
//! | The process id, and on macOS its start time | Elsewhere, a descendant given the same id |
//! | A page that the kernel zeroes in a child | Systems that lack the advice, or ignore it |
//! | A [`Ledger`] shared with all descendants | No repeated key, but it cannot guard the lock |
//!
//! `pthread_atfork` is not among them. It misses a raw `clone`, and its handlers cannot be removed
//! before a library is unloaded.

#![expect(unsafe_code, reason = "fork detection and memory advice")]

use core::ffi::{c_int, c_void};
use core::marker::PhantomData;
use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::Relaxed;
use core::{ptr, slice};
use std::{io, process};

use sntrup_arith::internal::Zeroed;

/// Tells the process that made it from all that inherit it.
pub struct ForkMark {
    pid: u32,
    started: Option<StartTime>,
    /// One, until the kernel or `is_inherited` zeroes it.
    canary: Word,
}

impl ForkMark {
    pub fn new() -> Option<Self> {
        let canary = Word(Pages::secret(size_of::<usize>())?);
        canary.get().store(1, Relaxed);
        Some(Self {
            pid: process::id(),
            started: start_time(),
            canary,
        })
    }

    pub fn is_inherited(&self) -> bool {
        let canary = self.canary.get();
        if canary.load(Relaxed) == 0 {
            return true;
        }
        let is_inherited = process::id() != self.pid
            || matches!((self.started, start_time()), (Some(then), Some(now)) if then != now);
        if is_inherited {
            // So that a descendant with the first id cannot take the mark for its own.
            canary.store(0, Relaxed);
        }
        is_inherited
    }
}

/// Seconds and microseconds.
type StartTime = (u64, u64);

/// When this process was forked. It stands in for the zeroed page, which macOS lacks.
///
/// A sandbox may refuse the call at any time, so `None` is no sign of a fork.
#[cfg(target_os = "macos")]
fn start_time() -> Option<StartTime> {
    const SIZE: c_int = size_of::<libc::proc_bsdinfo>() as c_int;
    let mut info = core::mem::MaybeUninit::<libc::proc_bsdinfo>::uninit();
    let (pid, out) = (process::id().cast_signed(), info.as_mut_ptr().cast());
    // SAFETY: `out` has room for `SIZE` bytes.
    let written = unsafe { libc::proc_pidinfo(pid, libc::PROC_PIDTBSDINFO, 0, out, SIZE) };
    // SAFETY: the kernel has written the whole structure.
    let info = (written == SIZE).then(|| unsafe { info.assume_init() })?;
    Some((info.pbi_start_tvsec, info.pbi_start_tvusec))
}

#[cfg(not(target_os = "macos"))]
fn start_time() -> Option<StartTime> {
    None
}

/// A count of the keys taken from a stock, kept twice: privately, and in memory that stays shared
/// across `fork`. If two processes hold copies of a stock, whichever takes a key second finds that
/// the counts differ.
pub struct Ledger {
    shared: Word,
    private: usize,
}

impl Ledger {
    pub fn new() -> Option<Self> {
        Some(Self {
            shared: Word(Pages::map(size_of::<usize>(), libc::MAP_SHARED)?),
            private: 0,
        })
    }

    /// Records a take. Returns false if another process may have used any of the keys in stock.
    pub fn claim(&mut self) -> bool {
        let shared = self.shared.get().fetch_add(1, Relaxed);
        let is_alone = shared == self.private;
        self.private = shared.wrapping_add(1);
        is_alone
    }
}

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

/// An integer in a page of its own.
struct Word(Pages);

impl Word {
    fn get(&self) -> &AtomicUsize {
        // SAFETY: the page is aligned and initialised, lives as long as `self`, and is accessed
        // only through this atomic, in every process.
        unsafe { AtomicUsize::from_ptr(self.0.start.cast()) }
    }
}

/// An anonymous mapping, zeroed at first.
struct Pages {
    start: *mut c_void,
    bytes: usize,
}

// SAFETY: a mapping belongs to no thread.
unsafe impl Send for Pages {}
// SAFETY: `Pages` itself never reads or writes the memory, and its owners obey the borrow rules.
unsafe impl Sync for Pages {}

impl Pages {
    fn map(bytes: usize, flags: c_int) -> Option<Self> {
        let (access, flags) = (libc::PROT_READ | libc::PROT_WRITE, flags | libc::MAP_ANON);
        // SAFETY: the kernel picks the address, so no memory in use is affected.
        let start = unsafe { libc::mmap(ptr::null_mut(), bytes, access, flags, -1, 0) };
        (start != libc::MAP_FAILED).then(|| Self { start, bytes })
    }

    /// Private pages, left out of core dumps and zeroed in a child where the system can do that.
    fn secret(bytes: usize) -> Option<Self> {
        #[cfg(not(target_os = "openbsd"))]
        let pages = Self::map(bytes, libc::MAP_PRIVATE)?;
        #[cfg(target_os = "openbsd")]
        let pages = Self::map(bytes, libc::MAP_PRIVATE | libc::MAP_CONCEAL)?;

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

#[test]
#[cfg(target_os = "macos")]
fn a_mark_with_the_same_id_and_an_earlier_start_is_inherited() {
    let mut mark = ForkMark::new().unwrap();
    assert!(!mark.is_inherited());
    mark.started.as_mut().unwrap().0 -= 1;
    assert!(mark.is_inherited());
}
