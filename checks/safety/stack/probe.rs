//! Running single calls on a fibre, to see how deep they go.

use std::hint::black_box;
use std::io;

use sntrup_bench_support::fibre::Fibre;

/// A call that goes this deep has swept the stack.
const SWEEP: usize = 6 << 10;

/// A stack above a guard page, and what calls have done on it.
#[derive(Debug)]
pub struct Probe {
    fibre: Fibre,
    /// The most bytes that a call has used.
    pub deepest: usize,
    /// Whether a call's frames have reached below its sweep.
    pub has_outrun_a_sweep: bool,
}

impl Probe {
    /// A probe with `kib` KiB of stack.
    pub fn new(kib: usize) -> io::Result<Self> {
        Ok(Self {
            fibre: Fibre::new(kib << 10)?,
            deepest: 0,
            has_outrun_a_sweep: false,
        })
    }

    /// Makes one call, with its result on the fibre too.
    pub fn measure<T>(&mut self, mut call: impl FnMut() -> T) {
        self.fibre.run(&mut || _ = black_box(&call()));
        let depth = self.fibre.depth();
        self.deepest = self.deepest.max(depth);

        // The bottom is then zeros, but for the return address of each sweep's `memset`.
        let stack = self.fibre.stack();
        let bottom = stack[stack.len() - depth..].iter().take(1024);
        self.has_outrun_a_sweep |= depth >= SWEEP && bottom.filter(|&&byte| byte != 0).count() > 32;
    }

    /// Makes one call with a small result, and returns that.
    pub(crate) fn call<T>(&mut self, call: impl FnOnce() -> T) -> T {
        let (mut call, mut result) = (Some(call), None);
        self.measure(|| result = call.take().map(|call| call()));
        result.unwrap()
    }
}
