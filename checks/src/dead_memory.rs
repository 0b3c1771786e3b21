//! What an operation leaves in the stack that it used and in the heap that it freed.

#![expect(unsafe_code, reason = "an allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::fs::File;
use std::hint::black_box;
use std::io::{Read, Seek, SeekFrom};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize, Ordering::Relaxed};

pub const PAINT: u8 = 0xA5;
/// Deeper than any operation goes, and shallower than a main thread's stack.
const STACK: usize = 1 << 20;
const ARENA: usize = 8 << 20;

/// Dead memory, lowest address first.
pub struct Remains {
    pub stack: Vec<u8>,
    pub heap: Vec<u8>,
}

/// Runs `operation`, which must free all that it allocates, and copies what it left behind.
///
/// Two calls from one place use the same addresses, so their remains can be compared.
#[inline(never)]
pub fn after(operation: &mut dyn FnMut()) -> Remains {
    // Rust may not read a dead stack frame, but Linux will read it for us.
    let mut memory = File::open("/proc/self/mem").expect("this check needs Linux");
    let mut stack = vec![0; STACK];
    let arena = ALLOCATOR.reset();

    let lowest = paint();
    ALLOCATOR.active.store(true, Relaxed);
    run_lower(operation);
    ALLOCATOR.active.store(false, Relaxed);

    let mut read = |address: usize, copy: &mut [u8]| {
        memory.seek(SeekFrom::Start(address as u64)).unwrap();
        memory.read_exact(copy).unwrap();
    };
    read(lowest, &mut stack);
    let mut heap = vec![0; ALLOCATOR.used.load(Relaxed)];
    read(arena, &mut heap);
    Remains { stack, heap }
}

/// Runs `operation` below the frames that reading the stack will overwrite.
#[inline(never)]
fn run_lower(operation: &mut dyn FnMut()) {
    let gap = &mut [PAINT; 8 << 10];
    black_box(&mut *gap);
    operation();
    black_box(gap);
}

/// Paints the stack below the caller, and returns the lowest address painted.
#[inline(never)]
fn paint() -> usize {
    let mut area = [PAINT; STACK];
    black_box(&mut area).as_ptr().expose_provenance()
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
    /// Empties and zeroes the arena, and returns its address.
    fn reset(&self) -> usize {
        if self.arena.load(Relaxed).is_null() {
            self.arena
                .store(vec![0; ARENA].leak().as_mut_ptr(), Relaxed);
        }
        let arena = self.arena.load(Relaxed);
        // SAFETY: `used` bytes lie within the arena, and the last operation freed them all.
        unsafe { arena.write_bytes(0, self.used.swap(0, Relaxed)) };
        arena.expose_provenance()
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
        }
    }
}
