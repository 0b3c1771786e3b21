//! Key files, from the outside in: a path, PEM, a passphrase, and the DER of a key.
//!
//! Each layer is the same for every set, and hands the next its bytes on the heap.

mod algorithm;
pub(crate) mod error;
pub(crate) mod format;
pub(crate) mod passphrase;
#[cfg(any(unix, windows))]
pub(crate) mod paths;
#[cfg(feature = "pem")]
pub(crate) mod pem;
pub(crate) mod traits;

use alloc::vec::Vec;

use zeroize::Zeroizing;

/// Bytes that may be secret. They are allocated once, since growing would leave a copy.
pub(crate) type Bytes = Zeroizing<Vec<u8>>;

/// The most bytes in a file or a text. The longest key takes about 4400.
pub(crate) const MAX_LEN: usize = 64 << 10;
