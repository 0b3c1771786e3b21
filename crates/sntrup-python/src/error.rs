//! Our errors as Python's exceptions.

use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyValueError};
use sntrup_kem::{Error, KeyFileError, pkcs8};

/// Bad input is a `ValueError`. The rest is no fault of the caller's, or of a peer's.
pub fn of_kem(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::OutOfMemory => PyMemoryError::new_err(message),
        Error::Generator | Error::StuckGenerator => PyOSError::new_err(message),
        Error::Fault => PyRuntimeError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

pub fn of_batch(error: sntrup_batch::Error) -> PyErr {
    match error {
        sntrup_batch::Error::Kem(error) => of_kem(error),
        _ => PyMemoryError::new_err(error.to_string()),
    }
}

pub fn of_ssh(error: sntrup_ssh::Error) -> PyErr {
    match error {
        sntrup_ssh::Error::Kem(error) => of_kem(error),
        _ => PyValueError::new_err(error.to_string()),
    }
}

/// The errors of DER do not say what was `wanted`.
pub fn of_reading(wanted: &str) -> impl Fn(KeyFileError) -> PyErr {
    move |error| match error {
        KeyFileError::Key(error) => of_kem(error),
        KeyFileError::Format(_) => PyValueError::new_err(format!("not {wanted}: {error}")),
        _ => PyValueError::new_err(error.to_string()),
    }
}

/// Only a lack of randomness stops a write.
pub fn of_writing(error: impl Into<pkcs8::Error>) -> PyErr {
    PyOSError::new_err(error.into().to_string())
}
