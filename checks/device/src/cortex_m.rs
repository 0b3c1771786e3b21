//! A Cortex-M4 with no operating system, which talks to its host by semihosting.

use core::panic::PanicInfo;

use cortex_m_rt::{ExceptionFrame, STACK_PAINT_VALUE, entry, exception};
use semihosting::io::{Read, Write, stdin, stdout};
use semihosting::process;

/// The answer is followed by the bytes of stack that it took.
#[entry]
fn main() -> ! {
    #[cfg(feature = "batch")]
    heap::init();
    crate::answer();
    assert_eq!(stdin().unwrap().read(&mut [0]).unwrap(), 0);
    write(&stack_used().to_le_bytes());
    process::exit(0)
}

pub fn read(out: &mut [u8]) {
    stdin().unwrap().read_exact(out).unwrap();
}

pub fn write(bytes: &[u8]) {
    stdout().unwrap().write_all(bytes).unwrap();
}

/// The runtime paints the stack at reset. This finds the deepest word that has changed since.
fn stack_used() -> usize {
    unsafe extern "C" {
        static _stack_end: u32;
        static _stack_start: u32;
    }
    let (bottom, top) = (
        (&raw const _stack_end).addr(),
        (&raw const _stack_start).addr(),
    );
    let is_used = |&address: &usize| {
        // SAFETY: the word is aligned and in RAM, and a volatile read may go outside any allocation.
        let word = unsafe { core::ptr::with_exposed_provenance::<u32>(address).read_volatile() };
        word != STACK_PAINT_VALUE
    };
    top - (bottom..top).step_by(4).find(is_used).unwrap()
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
