//! The examples, run as a user would run them, over loopback.
//!
//! `cargo test --workspace` builds them. Before `--test examples` alone, run
//! `cargo build --workspace --examples`.

mod files;
mod program;

mod https;
mod measurements;
mod mistakes;
mod tunnel;
