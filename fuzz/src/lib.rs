//! What the fuzz targets share.
//!
//! Constant-time code gives a fuzzer few branches to steer by, and keys are too long for it to
//! guess. So an input is a short recipe, which these types expand to whatever length is needed.

mod bytes;
mod fault;
mod generator;
#[path = "../../crates/sntrup-arith/tests/rings/oracle.rs"]
pub mod oracle;
mod polynomial;
mod set;
pub mod specification;

pub use bytes::{Bytes, Damage, noise};
pub use fault::observe;
pub use generator::{Generator, Script};
pub use polynomial::{Polynomial, Small};
pub use set::{Peer, Set};
