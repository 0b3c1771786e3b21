//! A secret key of any set. It stays in one place on the heap, and is wiped when Python frees it.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use sntrup_kem::AnyDecapsulationKey as Any;

use crate::bytes::Bytes;
use crate::error;
use crate::public_key::PublicKey;
use crate::sets::{Makers, Private};

#[pyclass(frozen, module = "sntrup._native")]
pub struct PrivateKey(Private);

impl PrivateKey {
    fn from_any(key: Any) -> PyResult<Self> {
        let key = (Makers::named(key.set().name())?.from_any)(&key);
        key.map(Self).map_err(error::of_kem)
    }
}

#[pymethods]
impl PrivateKey {
    #[staticmethod]
    fn generate(py: Python, set: &str) -> PyResult<Self> {
        let key = py.detach(Makers::named(set)?.generate);
        key.map(Self).map_err(error::of_kem)
    }

    #[staticmethod]
    fn generate_batch(py: Python, set: &str, count: usize) -> PyResult<Vec<Self>> {
        let generate = Makers::named(set)?.generate_batch;
        let keys = py.detach(|| generate(count)).map_err(error::of_batch)?;
        Ok(keys.into_iter().map(Self).collect())
    }

    #[staticmethod]
    fn from_seed(py: Python, set: &str, data: Bytes) -> PyResult<Self> {
        let (expand, len) = (Makers::named(set)?.from_seed, data.len());
        let Ok(seed) = data[..].try_into() else {
            let advice = "The result of private_bytes_raw is for from_private_bytes.";
            let message = format!("wrong seed length: expected 32 bytes, found {len}. {advice}");
            return Err(PyValueError::new_err(message));
        };
        py.detach(|| expand(seed)).map(Self).map_err(error::of_kem)
    }

    #[staticmethod]
    fn from_bytes(py: Python, set: &str, data: Bytes) -> PyResult<Self> {
        let parse = Makers::named(set)?.parse_private;
        py.detach(|| parse(&data)).map(Self).map_err(error::of_kem)
    }

    #[staticmethod]
    fn from_der(py: Python, data: Bytes, password: Option<Bytes>) -> PyResult<Self> {
        let key = py.detach(|| match password {
            Some(password) => Any::from_pkcs8_encrypted_der(&data, &*password)
                .map_err(error::of_reading("an encrypted private key in DER")),
            None => Any::from_pkcs8_der(&data).map_err(error::of_reading(
                "a private key in DER that needs no password",
            )),
        });
        Self::from_any(key?)
    }

    #[staticmethod]
    fn from_pem(py: Python, data: Bytes, password: Option<Bytes>) -> PyResult<Self> {
        let read = |text: &str| match password {
            Some(password) => Any::from_pkcs8_encrypted_pem(text, &*password),
            None => Any::from_pkcs8_pem(text),
        };
        let key = py.detach(|| data.with_text(read));
        Self::from_any(key.map_err(error::of_reading("a private key in PEM"))?)
    }

    #[getter]
    fn name(&self) -> &'static str {
        self.0.set().name()
    }

    fn public_key(&self) -> PublicKey {
        let (encoded, parsed) = self.0.public();
        PublicKey::new(encoded, parsed.into())
    }

    fn decapsulate<'py>(
        &self,
        py: Python<'py>,
        ciphertext: Bytes,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let secret = py.detach(|| self.0.decapsulate(&ciphertext));
        Ok(PyBytes::new(py, secret.map_err(error::of_kem)?.as_bytes()))
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.to_bytes())
    }

    fn to_der<'py>(
        &self,
        py: Python<'py>,
        password: Option<Bytes>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let der = py.detach(|| self.0.to_der(password.as_deref()));
        Ok(PyBytes::new(py, der.map_err(error::of_writing)?.as_bytes()))
    }

    fn to_pem<'py>(
        &self,
        py: Python<'py>,
        password: Option<Bytes>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let text = py.detach(|| self.0.to_pem(password.as_deref()));
        Ok(PyBytes::new(
            py,
            text.map_err(error::of_writing)?.as_bytes(),
        ))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.equals(&*other.0)
    }
}
