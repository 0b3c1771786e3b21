//! OpenSSL's provider interface, as `provider-base(7)` and the manual of each operation describe it.
//!
//! # Safety
//!
//! The `extern "C"` functions rely on the contract in those manuals. Each pointer is null, or valid
//! for its type and stated length during the call. An object is one that this module made for that
//! purpose and has not freed, and no other thread uses it while a call changes or frees it.
//!
//! Wherever the types allow, the signatures say so: `Option<&T>` and `Option<Box<T>>` are nullable
//! pointers, and [`params`] has types for parameter lists. Such functions need no `unsafe`.

#![expect(unsafe_code, reason = "the C interface")]

mod decoder;
mod encoder;
mod host;
mod id;
mod kem;
mod keymgmt;
mod object;
mod params;
mod provider;
mod stream;
mod tables;
