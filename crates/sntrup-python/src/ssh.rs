//! Both ends of SSH's exchange, for the adapters of paramiko and asyncssh.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use sntrup_kem::{DecapsulationKey, Sntrup761, SystemRng, boxed};
use sntrup_ssh::{Client, Error, SHARE_LEN};
use zeroize::Zeroize;

use crate::bytes::Bytes;
use crate::error;

#[pyclass(module = "sntrup._native")]
pub struct SshClient {
    /// One client, until it finishes. A vector can wipe the copy that this leaves behind.
    waiting: Vec<Client<Box<DecapsulationKey<Sntrup761>>>>,
    /// `Q_C`.
    #[pyo3(get)]
    share: [u8; SHARE_LEN],
}

#[pymethods]
impl SshClient {
    #[new]
    fn new(py: Python) -> PyResult<Self> {
        let start = || {
            let client = Client::from_key(boxed::generate(&mut SystemRng)?, &mut SystemRng)?;
            Ok(Self {
                share: *client.share(),
                waiting: vec![client],
            })
        };
        swept(py, start)
    }

    /// Takes `Q_S`, and gives `K`.
    fn finish<'py>(&mut self, py: Python<'py>, reply: Bytes) -> PyResult<Bound<'py, PyBytes>> {
        let secret = swept(py, || {
            let client = self.waiting.pop();
            self.waiting.spare_capacity_mut().zeroize();
            client.map(|client| client.finish(&reply)).transpose()
        })?;
        let secret = secret.ok_or_else(|| PyValueError::new_err("the exchange is over"))?;
        Ok(PyBytes::new(py, secret.as_bytes()))
    }
}

/// Takes `Q_C`, and gives `Q_S` and `K`.
#[pyfunction]
pub fn ssh_respond<'py>(py: Python<'py>, share: Bytes) -> PyResult<(Vec<u8>, Bound<'py, PyBytes>)> {
    let (reply, secret) = swept(py, || sntrup_ssh::respond(&share, &mut SystemRng))?;
    Ok((reply.into(), PyBytes::new(py, secret.as_bytes())))
}

/// Runs `body` without the GIL, and wipes the copies of an X25519 key that its moves have made.
fn swept<T: Send>(py: Python, body: impl FnOnce() -> Result<T, Error> + Send) -> PyResult<T> {
    #[inline(never)]
    fn below<T>(body: impl FnOnce() -> T) -> T {
        body()
    }

    let outcome = py.detach(|| below(body));
    zeroize::zeroize_stack::<{ 16 << 10 }>();
    outcome.map_err(error::of_ssh)
}
