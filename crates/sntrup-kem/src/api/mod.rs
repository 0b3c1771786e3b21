//! The public calls. Each puts one operation's workspace on the stack or the heap, and runs it there.

#[cfg(feature = "alloc")]
pub mod boxed;
pub(crate) mod decapsulation_key;
mod encapsulation_key;
pub(crate) mod from_bytes;
#[cfg(feature = "pkcs8")]
pub(crate) mod key_files;
pub mod lend;
#[cfg(feature = "paper")]
pub mod paper;
#[cfg(feature = "serde")]
mod serialization;
