//! What a batch asks of the allocator, and what happens when it refuses.

#![expect(unsafe_code, reason = "`GlobalAlloc` is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr;

use sntrup_batch::{Error, generate};
use sntrup_kem::{DecapsulationKey, Sntrup761};

use crate::generators::{replay, shake};

const GIB: u64 = 1 << 30;
const KEY: u64 = size_of::<DecapsulationKey<Sntrup761>>() as u64;

/// A vector that grew would leave keys in the block that it gave up.
#[test]
fn a_batch_allocates_once() {
    let before = REQUESTS.get();
    generate::<Sntrup761>(130, &mut shake("allocation")).unwrap();
    assert_eq!(REQUESTS.get() - before, 1);
}

#[test]
fn a_refusal_is_an_error() {
    assert_eq!(requests_before_failing(GIB / KEY + 1), 1);
}

#[test]
#[cfg(target_pointer_width = "64")]
fn more_than_64_gib_is_never_asked_for() {
    assert_eq!(requests_before_failing(64 * GIB / KEY), 1);
    assert_eq!(requests_before_failing(64 * GIB / KEY + 1), 0);
}

#[track_caller]
fn requests_before_failing(keys: u64) -> usize {
    let (n, before) = (keys.try_into().unwrap(), REQUESTS.get());
    // An empty generator stops a batch that wrongly starts.
    let error = generate::<Sntrup761>(n, &mut replay(&mut &[][..])).unwrap_err();
    assert!(matches!(error, Error::TooManyKeys { .. }), "{error:?}");
    REQUESTS.get() - before
}

thread_local! {
    static REQUESTS: Cell<usize> = const { Cell::new(0) };
}

#[global_allocator]
static ALLOCATOR: Stingy = Stingy;

/// Counts each thread's requests, and refuses any for more than 1 GiB.
struct Stingy;

// SAFETY: every request fails, or goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Stingy {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        REQUESTS.set(REQUESTS.get() + 1);
        if layout.size() as u64 > GIB {
            return ptr::null_mut();
        }
        // SAFETY: the caller keeps the same contract for us.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: `alloc` took this block from the system allocator, with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}
