//! Bytes from Python.

use std::ops::Deref;

use pyo3::buffer::PyBuffer;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use zeroize::Zeroizing;

/// More than any key, key file or ciphertext has.
const MAX_LEN: usize = 64 << 10;

/// A bytes-like argument, which no other thread can change while the GIL is released.
pub enum Bytes<'a> {
    Immutable(&'a [u8]),
    Copied(Zeroizing<Vec<u8>>),
}

impl Bytes<'_> {
    /// Lends them as a PEM text, whose notes may be in any encoding.
    pub fn with_text<T>(&self, read: impl FnOnce(&str) -> T) -> T {
        match str::from_utf8(self) {
            Ok(text) => read(text),
            Err(_) => read(&Zeroizing::new(String::from_utf8_lossy(self).into_owned())),
        }
    }
}

impl<'a> FromPyObject<'a, '_> for Bytes<'a> {
    type Error = PyErr;

    fn extract(object: Borrowed<'a, '_, PyAny>) -> PyResult<Self> {
        if let Ok(bytes) = <&[u8]>::extract(object) {
            check_len(bytes.len())?;
            return Ok(Self::Immutable(bytes));
        }
        let buffer = PyBuffer::<u8>::get(&object).map_err(|_| {
            PyTypeError::new_err(format!("expected bytes, found {}", object.get_type()))
        })?;
        check_len(buffer.len_bytes())?;
        Ok(Self::Copied(buffer.to_vec(object.py())?.into()))
    }
}

fn check_len(len: usize) -> PyResult<()> {
    if len > MAX_LEN {
        let message = format!("expected at most 64 KiB, found {len} bytes");
        return Err(PyValueError::new_err(message));
    }
    Ok(())
}

impl Deref for Bytes<'_> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Immutable(bytes) => bytes,
            Self::Copied(bytes) => bytes,
        }
    }
}
