//! Switching stacks with `makecontext`, as OpenSSL's asynchronous jobs do.

#![expect(unsafe_code, reason = "a stack of our own")]

use std::cell::Cell;
use std::{io, mem, ptr, slice};

use libc::{MAP_ANON, MAP_PRIVATE, PROT_NONE, PROT_READ, PROT_WRITE, ucontext_t};

/// Wider than a page, because C code may skip one.
const GUARD: usize = 256 << 10;

thread_local! {
    /// Points to the `&mut dyn FnMut()` that `start` is to call.
    static BODY: Cell<*mut ()> = const { Cell::new(ptr::null_mut()) };
}

#[derive(Debug)]
pub struct Context {
    guard: *mut u8,
    size: usize,
    /// Where each run starts, and where it returns to. A context points into itself, so these
    /// never move.
    ends: *mut [ucontext_t; 2],
}

impl Context {
    pub fn new(size: usize) -> io::Result<Self> {
        let flags = MAP_PRIVATE | MAP_ANON;
        // SAFETY: the kernel picks the address, so no memory in use is affected.
        let guard = unsafe { libc::mmap(ptr::null_mut(), GUARD + size, PROT_NONE, flags, -1, 0) };
        if guard == libc::MAP_FAILED {
            return Err(io::Error::last_os_error());
        }
        let context = Self {
            guard: guard.cast(),
            size,
            // SAFETY: a context is integers and raw pointers.
            ends: Box::into_raw(Box::new(unsafe { mem::zeroed() })),
        };
        // SAFETY: the range is inside the mapping. The saved context is never resumed as it is, so
        // `getcontext` returns once.
        let failed = unsafe {
            libc::mprotect(guard.add(GUARD), size, PROT_READ | PROT_WRITE) != 0
                || libc::getcontext(context.ends.cast()) != 0
        };
        if failed {
            return Err(io::Error::last_os_error());
        }
        Ok(context)
    }

    pub fn stack(&mut self) -> &mut [u8] {
        // SAFETY: the range is mapped and writable, and nothing runs on it while `self` is borrowed.
        unsafe { slice::from_raw_parts_mut(self.guard.add(GUARD), self.size) }
    }

    /// Calls `body`, which must not unwind, on the stack.
    pub fn enter(&mut self, mut body: &mut dyn FnMut()) {
        extern "C" fn start() {
            // SAFETY: `enter` has just set the pointer, and is suspended until this returns.
            unsafe { (*BODY.get().cast::<&mut dyn FnMut()>())() }
        }

        BODY.set((&raw mut body).cast());
        // SAFETY: the first context came from `getcontext`, and gets a stack that is free. When
        // `start` returns, it resumes the second, which is this call.
        let status = unsafe {
            let (there, back) = (&raw mut (*self.ends)[0], &raw mut (*self.ends)[1]);
            (*there).uc_stack.ss_sp = self.guard.add(GUARD).cast();
            (*there).uc_stack.ss_size = self.size;
            (*there).uc_link = back;
            libc::makecontext(there, start, 0);
            libc::swapcontext(back, there)
        };
        assert_eq!(status, 0);
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: `new` made both, and nothing borrows from them any more.
        unsafe {
            libc::munmap(self.guard.cast(), GUARD + self.size);
            drop(Box::from_raw(self.ends));
        }
    }
}
