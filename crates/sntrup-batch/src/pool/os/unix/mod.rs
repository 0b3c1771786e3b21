//! What the pool needs of a Unix system, where a process or a whole machine can be copied.

mod fork;
mod pages;
mod restores;
mod slots;

pub use fork::{ForkMark, Ledger};
pub use restores::Restores;
pub use slots::Slots;
