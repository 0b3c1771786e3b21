//! The provider and the C library, for benchmarks that load them.

use std::path::PathBuf;
use std::process::Command;
use std::{env, io};

/// Builds them beside this benchmark, and returns their directory.
pub fn build() -> io::Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "build",
        "--quiet",
        "--release",
        "-p=sntrup-openssl",
        "-p=sntrup-ffi",
    ]);
    if !cargo.status()?.success() {
        return Err(io::Error::other("the libraries did not build"));
    }
    Ok(env::current_exe()?.with_file_name(""))
}
