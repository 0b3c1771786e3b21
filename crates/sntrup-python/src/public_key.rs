//! A public key of any set.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use sntrup_kem::pkcs8::{EncodePublicKey, LineEnding};
use sntrup_kem::{AnyEncapsulationKey, SharedSecret, SystemRng};

use crate::bytes::Bytes;
use crate::error;
use crate::sets::{Makers, Public};

/// Most keys are used once, which is quickest straight from their bytes. A second use parses them.
#[pyclass(frozen, module = "sntrup._native")]
pub struct PublicKey {
    encoded: AnyEncapsulationKey,
    was_used: AtomicBool,
    parsed: OnceLock<Public>,
}

impl PublicKey {
    pub fn new(encoded: AnyEncapsulationKey, parsed: OnceLock<Public>) -> Self {
        Self {
            encoded,
            was_used: false.into(),
            parsed,
        }
    }

    fn send(&self) -> PyResult<(Vec<u8>, SharedSecret)> {
        if self.parsed.get().is_none() && self.was_used.swap(true, Ordering::Relaxed) {
            let parsed = (Makers::named(self.name())?.parse_public)(self.encoded.as_bytes());
            let parsed = parsed.map_err(error::of_kem)?;
            self.parsed.get_or_init(|| parsed);
        }
        let sent = match self.parsed.get() {
            Some(parsed) => parsed.encapsulate(),
            None => self.encoded.encapsulate_secret(&mut SystemRng),
        };
        sent.map_err(error::of_kem)
    }
}

#[pymethods]
impl PublicKey {
    #[staticmethod]
    fn from_bytes(set: &str, data: Bytes) -> PyResult<Self> {
        let makers = Makers::named(set)?;
        if data.len() != makers.set.encapsulation_key_len() {
            // Its error names the right length.
            (makers.parse_public)(&data).map_err(error::of_kem)?;
        }
        let key = AnyEncapsulationKey::from_bytes(&data).map_err(error::of_kem)?;
        Ok(Self::new(key, OnceLock::new()))
    }

    #[staticmethod]
    fn from_der(data: Bytes) -> PyResult<Self> {
        let key = AnyEncapsulationKey::from_public_key_der(&data);
        let key = key.map_err(error::of_reading("a public key in DER"))?;
        Ok(Self::new(key, OnceLock::new()))
    }

    #[staticmethod]
    fn from_pem(data: Bytes) -> PyResult<Self> {
        let key = data.with_text(AnyEncapsulationKey::from_public_key_pem);
        let key = key.map_err(error::of_reading("a public key in PEM"))?;
        Ok(Self::new(key, OnceLock::new()))
    }

    #[getter]
    fn name(&self) -> &'static str {
        self.encoded.set().name()
    }

    /// Gives the secret first, as `cryptography` does.
    fn encapsulate<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyBytes>, Vec<u8>)> {
        let (ciphertext, secret) = py.detach(|| self.send())?;
        Ok((PyBytes::new(py, secret.as_bytes()), ciphertext))
    }

    fn to_bytes(&self) -> &[u8] {
        self.encoded.as_bytes()
    }

    fn to_der(&self) -> PyResult<Vec<u8>> {
        let der = self.encoded.to_public_key_der();
        Ok(der.map_err(error::of_writing)?.into_vec())
    }

    fn to_pem(&self) -> PyResult<Vec<u8>> {
        let text = self.encoded.to_public_key_pem(LineEnding::LF);
        Ok(text.map_err(error::of_writing)?.into_bytes())
    }
}
