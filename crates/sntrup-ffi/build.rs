//! Gives the shared library its soname, where the format is ELF.

use std::env;

/// The number changes only if a program linked to an earlier release could break.
const SONAME: &str = "libsntrup.so.0";

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let os = env::var("CARGO_CFG_TARGET_OS").unwrap_or_default();
    if os == "linux" || os.ends_with("bsd") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,{SONAME}");
    }
}
