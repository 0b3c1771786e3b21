//! A heap that keeps what was freed, and gives every run the same addresses.

#![expect(unsafe_code, reason = "an allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize, Ordering::Relaxed};

use sntrup_kem::Set;

pub const ARENA: usize = 4 << 20;

/// Runs `body`, which must free all that it allocates, and appends the blocks that it used to `out`.
pub fn record(out: &mut Vec<u8>, body: impl FnOnce()) {
    let arena = ALLOCATOR.reset();
    ALLOCATOR.active.store(true, Relaxed);
    body();
    ALLOCATOR.active.store(false, Relaxed);
    // SAFETY: `used` bytes lie within the arena, and `body` has freed them.
    out.extend(unsafe { std::slice::from_raw_parts(arena, ALLOCATOR.used.load(Relaxed)) });
}

/// While active, hands out each part of one arena once, and leaves freed blocks as they are.
struct Quarantine {
    active: AtomicBool,
    arena: AtomicPtr<u8>,
    used: AtomicUsize,
}

#[global_allocator]
static ALLOCATOR: Quarantine = Quarantine {
    active: AtomicBool::new(false),
    arena: AtomicPtr::new(std::ptr::null_mut()),
    used: AtomicUsize::new(0),
};

impl Quarantine {
    /// Empties and zeroes the arena, and returns its start.
    fn reset(&self) -> *mut u8 {
        if self.arena.load(Relaxed).is_null() {
            self.arena
                .store(vec![0; ARENA].leak().as_mut_ptr(), Relaxed);
        }
        let arena = self.arena.load(Relaxed);
        // SAFETY: `used` bytes lie within the arena, and the last operation freed them all.
        unsafe { arena.write_bytes(0, self.used.swap(0, Relaxed)) };
        arena
    }
}

// SAFETY: blocks of the arena are aligned and never overlap, as only one thread runs while it is
// active. Every other block is the system's.
unsafe impl GlobalAlloc for Quarantine {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if !self.active.load(Relaxed) {
            // SAFETY: the caller's contract is the same.
            return unsafe { System.alloc(layout) };
        }
        let arena = self.arena.load(Relaxed);
        let start = (arena.addr() + self.used.load(Relaxed)).next_multiple_of(layout.align());
        let end = start - arena.addr() + layout.size();
        if end > ARENA {
            return std::ptr::null_mut();
        }
        self.used.store(end, Relaxed);
        arena.with_addr(start)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let arena = self.arena.load(Relaxed);
        if arena.is_null() || block.addr().wrapping_sub(arena.addr()) >= ARENA {
            // SAFETY: a block outside the arena came from the system, with this layout.
            unsafe { System.dealloc(block, layout) };
        } else if is_public_key(layout) {
            // SAFETY: the block has this size, and its owner has given it up.
            unsafe { block.write_bytes(0, layout.size()) };
        }
    }
}

/// A key of any set has its public key in a block of just that length, which differs from run to run.
fn is_public_key(layout: Layout) -> bool {
    Set::ALL
        .map(Set::encapsulation_key_len)
        .contains(&layout.size())
}
