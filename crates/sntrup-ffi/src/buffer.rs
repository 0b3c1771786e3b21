//! The caller's memory.
//!
//! An output may be uninitialised, and may overlap an input. So no reference to an output is ever
//! made, and a reference to an input ends before anything is written.

#![expect(unsafe_code, reason = "pointers from C")]

use core::ffi::c_int;
use core::ptr::NonNull;
use core::slice;

use crate::error::Error;

/// Bytes to read.
pub struct Input {
    start: NonNull<u8>,
    len: usize,
}

impl Input {
    /// # Safety
    ///
    /// `start` is null, or points to `len` initialised bytes that outlive the result. Nothing may
    /// write to them, an [`Output`] included, while they are borrowed through [`AsRef`].
    pub unsafe fn new(start: *const u8, len: usize) -> Result<Self, Error> {
        let start = NonNull::new(start.cast_mut()).ok_or(Error::Null)?;
        Ok(Self { start, len })
    }
}

impl AsRef<[u8]> for Input {
    fn as_ref(&self) -> &[u8] {
        // SAFETY: `new` was promised this.
        unsafe { slice::from_raw_parts(self.start.as_ptr(), self.len) }
    }
}

/// Bytes to write, from first to last.
pub struct Output {
    start: *mut u8,
    len: usize,
    written: usize,
}

impl Output {
    /// # Safety
    ///
    /// `start` is null, or points to `len` writable bytes that outlive the result.
    pub unsafe fn new(start: *mut u8, len: usize) -> Self {
        Self {
            start,
            len,
            written: 0,
        }
    }

    /// Writes `bytes` after those already written.
    pub fn append(&mut self, bytes: &[u8]) {
        assert!(!self.start.is_null() && bytes.len() <= self.len - self.written);
        // SAFETY: the assertion keeps the copy within the bytes that `new` was promised.
        unsafe { (self.start.add(self.written)).copy_from(bytes.as_ptr(), bytes.len()) };
        self.written += bytes.len();
    }

    fn zero(&mut self) {
        if !self.start.is_null() {
            // SAFETY: the pointer is not null, and `new` was promised the rest.
            unsafe { self.start.write_bytes(0, self.len) };
        }
    }

    fn overlaps(&self, other: &Self) -> bool {
        let (a, b) = (self.start.addr(), other.start.addr());
        b.wrapping_sub(a) < self.len || a.wrapping_sub(b) < other.len
    }
}

/// Lets `body` write `outputs`, and returns the code for C. A failure leaves the outputs zero.
pub fn fill<const N: usize>(
    mut outputs: [Output; N],
    body: impl FnOnce(&mut [Output; N]) -> Result<(), Error>,
) -> c_int {
    match check(&outputs).and_then(|()| body(&mut outputs)) {
        Ok(()) => 0,
        Err(error) => {
            outputs.iter_mut().for_each(Output::zero);
            error as c_int
        }
    }
}

fn check(outputs: &[Output]) -> Result<(), Error> {
    if outputs.iter().any(|output| output.start.is_null()) {
        return Err(Error::Null);
    }
    for (i, output) in outputs.iter().enumerate() {
        if outputs[..i].iter().any(|other| other.overlaps(output)) {
            return Err(Error::Overlap);
        }
    }
    Ok(())
}
