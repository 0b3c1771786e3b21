//! Keys whose set is known only at run time. Each call picks the typed one from `boxed`.

pub(crate) mod decapsulation_key;
pub(crate) mod encapsulation_key;
#[cfg(feature = "pkcs8")]
mod key_files;
