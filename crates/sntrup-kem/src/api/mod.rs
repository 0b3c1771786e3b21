//! The public calls. Each puts one operation's workspace on the stack, and runs it there.

pub(crate) mod decapsulation_key;
mod encapsulation_key;
pub(crate) mod from_bytes;
#[cfg(feature = "pkcs8")]
mod key_files;
#[cfg(feature = "paper")]
pub mod paper;
#[cfg(feature = "serde")]
mod serialization;
