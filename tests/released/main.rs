//! Programs written against release 0.1.0, and files that each release stored. They must pass on every later
//! release as they are, so add to this folder and change nothing in it.
//!
//! `scripts/adapters/c-library` runs `library.c`, and `scripts/adapters/openssl` runs `provider.c`.

mod arith;
mod batch;
mod kem;
mod key_files;
mod stored;
mod tls;

/// Compiles only if the type has what every user may have come to rely on.
fn is_plain<T: std::fmt::Debug + Send + Sync + Unpin + 'static>() {}
