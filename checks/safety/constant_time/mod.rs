//! What `scripts/safety/constant-time` runs under Valgrind, and `scripts/safety/trace` under the tracer.

pub mod blinding;
pub mod operations;
pub mod planted;
pub mod texts;
mod valgrind;
