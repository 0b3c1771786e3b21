//! A stack of an exact size above a guard page, to run a call on and inspect afterwards.

#[cfg_attr(all(target_os = "linux", target_env = "gnu"), path = "glibc.rs")]
#[cfg_attr(not(all(target_os = "linux", target_env = "gnu")), path = "other.rs")]
mod context;

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use context::Context;

const PAINT: u8 = 0xA5;

/// A stack to run calls on. One that overflows it kills the process with `SIGSEGV`.
#[derive(Debug)]
pub struct Fibre(Context);

impl Fibre {
    /// A fibre with `size` bytes of stack, a multiple of 16.
    ///
    /// # Errors
    ///
    /// If there is no memory, or this is not Linux with glibc.
    pub fn new(size: usize) -> io::Result<Self> {
        Context::new(size).map(Self)
    }

    /// Paints the stack and runs `body` on it.
    ///
    /// Every run starts from the same addresses and the same callee-saved registers, so what two
    /// runs leave behind can be compared byte for byte.
    pub fn run(&mut self, body: &mut dyn FnMut()) {
        self.0.stack().fill(PAINT);
        let mut panic = None;
        self.0
            .enter(&mut || panic = catch_unwind(AssertUnwindSafe(&mut *body)).err());
        if let Some(panic) = panic {
            resume_unwind(panic);
        }
    }

    /// What the last run left, lowest address first.
    pub fn stack(&mut self) -> &[u8] {
        self.0.stack()
    }

    /// The bytes of stack that the last run used, to within a few words.
    pub fn depth(&mut self) -> usize {
        let stack = self.stack();
        stack.len() - stack.iter().take_while(|&&byte| byte == PAINT).count()
    }
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn the_depth_is_that_of_the_frames() {
    let mut fibre = Fibre::new(64 << 10).unwrap();
    fibre.run(&mut || _ = std::hint::black_box(&mut [0u8; 20 << 10]));
    assert!((20 << 10..22 << 10).contains(&fibre.depth()));
}
