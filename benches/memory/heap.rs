//! An allocator that counts.

#![expect(unsafe_code, reason = "`GlobalAlloc` is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// The bytes that an operation allocated.
pub struct Usage {
    /// The most that were live at once.
    pub peak: usize,
    /// Those that its result holds.
    pub kept: usize,
}

impl Usage {
    pub fn scratch(&self) -> usize {
        self.peak - self.kept
    }
}

/// Measures `operation`. No other thread may allocate meanwhile.
pub fn usage<T>(operation: impl FnOnce() -> T) -> Usage {
    let before = LIVE.load(Relaxed);
    PEAK.store(before, Relaxed);
    let _result = black_box(operation());
    Usage {
        peak: PEAK.load(Relaxed) - before,
        kept: LIVE.load(Relaxed) - before,
    }
}

static LIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Counting;

// SAFETY: every request goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract for us.
        let block = unsafe { System.alloc(layout) };
        if !block.is_null() {
            let live = LIVE.fetch_add(layout.size(), Relaxed) + layout.size();
            PEAK.fetch_max(live, Relaxed);
        }
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        LIVE.fetch_sub(layout.size(), Relaxed);
        // SAFETY: `alloc` took this block from the system allocator, with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}
