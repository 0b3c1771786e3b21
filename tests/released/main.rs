//! What users stored with a release must open in every later one. Each file in `files` was made by
//! the release that brought its format, so add to them and change none.
//!
//! The C library's tests open the raw keys too, and the provider's those of the hybrids as well.

mod key_files;
mod raw;

use std::fs;
use std::path::PathBuf;

use sntrup_kem::Set;

fn path(set: Set, extension: &str) -> PathBuf {
    let name = format!("{set}.{extension}");
    PathBuf::from_iter([env!("CARGO_MANIFEST_DIR"), "released", "files", &name])
}

fn read(set: Set, extension: &str) -> Vec<u8> {
    fs::read(path(set, extension)).unwrap()
}
