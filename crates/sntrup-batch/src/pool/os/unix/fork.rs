//! Fork detection.
//!
//! There are three defences against `fork`, and each works without the others:
//!
//! | Defence | Misses |
//! |---|---|
//! | The process id, and on macOS its start time | Elsewhere, a descendant given the same id |
//! | A page that the kernel zeroes in a child | Systems that lack the advice, or ignore it |
//! | A [`Ledger`] shared with all descendants | No repeated key, but it cannot guard the lock |
//!
//! `pthread_atfork` is not among them, because it misses a raw `clone`.

#![expect(unsafe_code, reason = "fork detection")]

use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::Relaxed;
use std::process;

use super::pages::Pages;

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
    const SIZE: libc::c_int = size_of::<libc::proc_bsdinfo>() as libc::c_int;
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
            shared: Word(Pages::shared(size_of::<usize>())?),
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

/// An integer in a page of its own.
struct Word(Pages);

impl Word {
    fn get(&self) -> &AtomicUsize {
        // SAFETY: the page is aligned and initialised, lives as long as `self`, and is accessed
        // only through this atomic, in every process.
        unsafe { AtomicUsize::from_ptr(self.0.start.cast()) }
    }
}

#[test]
#[cfg(target_os = "macos")]
fn a_mark_with_the_same_id_and_an_earlier_start_is_inherited() {
    let mut mark = ForkMark::new().unwrap();
    assert!(!mark.is_inherited());
    mark.started.as_mut().unwrap().0 -= 1;
    assert!(mark.is_inherited());
}
