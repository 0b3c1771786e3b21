//! Stack depth, found by painting the stack and seeing how much paint an operation disturbs.

use std::fs::File;
use std::hint::black_box;
use std::io::{self, Read, Seek, SeekFrom};

const PAINT: u8 = 0xA5;
/// More than any operation uses, and less than a main thread has.
const PAINTED: usize = 768 << 10;

/// Rust may not read a dead stack frame, but Linux will read it for us.
const MEMORY: &str = "/proc/self/mem";

/// The bytes of stack that `operation` writes to, to within a few words.
pub fn depth<T>(operation: impl FnOnce() -> T) -> io::Result<usize> {
    let mut memory =
        File::open(MEMORY).map_err(|error| io::Error::other(format!("{MEMORY}: {error}")))?;
    let mut copy = vec![0; PAINTED];

    let lowest = paint();
    run(operation);
    memory.seek(SeekFrom::Start(lowest as u64))?;
    memory.read_exact(&mut copy)?;

    match copy.iter().take_while(|&&byte| byte == PAINT).count() {
        0 => Err(io::Error::other(
            "the operation went below the painted stack",
        )),
        untouched => Ok(PAINTED - untouched),
    }
}

/// Paints the stack below the caller, and returns the lowest address painted.
#[inline(never)]
fn paint() -> usize {
    let mut area = [PAINT; PAINTED];
    black_box(&mut area).as_ptr().expose_provenance()
}

/// Starts at the same depth as [`paint`].
#[inline(never)]
fn run<T>(operation: impl FnOnce() -> T) {
    black_box(&operation());
}
