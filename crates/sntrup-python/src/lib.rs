//! `sntrup._native`, the compiled half of the Python package. `python/sntrup` has the public half.
//!
//! Every call that computes does so without the GIL.

#![cfg(feature = "bindings")]
#![expect(missing_debug_implementations, reason = "only Python sees these types")]

mod batch;
mod bytes;
mod error;
mod private_key;
mod public_key;
mod sets;
mod ssh;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::private_key::PrivateKey;
    #[pymodule_export]
    use crate::public_key::PublicKey;
    #[pymodule_export]
    use crate::ssh::{SshClient, ssh_respond};

    #[pymodule_export]
    const SSH_NAMES: (&str, &str) = (sntrup_ssh::NAMES[0], sntrup_ssh::NAMES[1]);
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
