//! A key or a workspace that cannot be allocated fails one handshake, and not the process.

#![expect(unsafe_code, reason = "`GlobalAlloc` is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr;

use rustls::Error;
use rustls_sntrup::{SNTRUP761, X25519_SNTRUP761};

#[test]
fn each_step_gives_an_error() {
    for group in [SNTRUP761, X25519_SNTRUP761] {
        let offer = group.start().unwrap();
        let share = offer.pub_key().to_vec();
        let answer = group.start_and_complete(&share).unwrap();

        IS_REFUSING.set(true);
        let errors = [
            group.start().err(),
            group.start_and_complete(&share).err(),
            offer.complete(&answer.pub_key).err(),
        ];
        IS_REFUSING.set(false);

        let refusal = "out of memory for a key or a workspace";
        let expected = ["cannot hold 1 key", refusal, refusal];
        assert_eq!(
            errors,
            expected.map(|text| Some(Error::General(text.into())))
        );
    }
}

thread_local! {
    static IS_REFUSING: Cell<bool> = const { Cell::new(false) };
}

#[global_allocator]
static ALLOCATOR: Stingy = Stingy;

/// Can refuse keys and workspaces, which it knows by their alignment.
struct Stingy;

// SAFETY: every request fails, or goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Stingy {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if IS_REFUSING.get() && layout.align() >= 64 {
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
