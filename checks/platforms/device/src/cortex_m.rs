//! A Cortex-M4 with no operating system, which talks to its host by semihosting.

use core::panic::PanicInfo;

use cortex_m_rt::{ExceptionFrame, STACK_PAINT_VALUE, entry, exception};
use semihosting::io::{self, Read, Write, stdin, stdout};
use semihosting::process;

/// The answer is followed by the stack as it left it, from the deepest word that it wrote.
#[entry]
fn main() -> ! {
    #[cfg(feature = "batch")]
    heap::init();
    crate::answer();
    assert_eq!(done(done(stdin()).read(&mut [0])), 0);
    write_stack();
    process::exit(0)
}

pub fn read(out: &mut [u8]) {
    done(done(stdin()).read_exact(out));
}

pub fn write(bytes: &[u8]) {
    done(done(stdout()).write_all(bytes));
}

/// `unwrap` would link the 10 KB that print a semihosting error, which no real device has.
fn done<T>(result: io::Result<T>) -> T {
    result.unwrap_or_else(|_| process::exit(3))
}

/// The runtime paints the stack at reset. This writes all from the deepest word that has changed
/// since, and then the length of that.
fn write_stack() {
    unsafe extern "C" {
        static _stack_end: u32;
        static _stack_start: u32;
    }
    let (bottom, top) = (
        (&raw const _stack_end).addr(),
        (&raw const _stack_start).addr(),
    );
    // SAFETY: each word is aligned and in RAM, and a volatile read may go outside any allocation.
    let word = |at| unsafe { core::ptr::with_exposed_provenance::<u32>(at).read_volatile() };
    let is_used = |at: &usize| word(*at) != STACK_PAINT_VALUE;
    let deepest = (bottom..top).step_by(4).find(is_used).unwrap();
    let mut out = done(stdout());
    for at in (deepest..top).step_by(4) {
        done(out.write_all(&word(at).to_le_bytes()));
    }
    write(&(top - deepest).to_le_bytes());
}

/// Prints nothing, so that the program's size is not that of the formatting code.
#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    process::exit(1)
}

#[exception]
unsafe fn HardFault(_: &ExceptionFrame) -> ! {
    process::exit(2)
}

#[cfg(feature = "batch")]
mod heap {
    use linked_list_allocator::LockedHeap;

    #[global_allocator]
    static HEAP: LockedHeap = LockedHeap::empty();

    pub fn init() {
        const LEN: usize = 512 << 10;
        static mut MEMORY: [u8; LEN] = [0; LEN];
        // SAFETY: `main` calls this once, and nothing else can name the memory.
        unsafe { HEAP.lock().init((&raw mut MEMORY).cast(), LEN) };
    }
}
