//! A pool's settings.

use core::time::Duration;

/// How a [`Pool`](super::Pool) makes and keeps its keys. Every value is valid.
///
/// ```
/// use std::time::Duration;
///
/// use sntrup_batch::{Pool, PoolOptions};
/// use sntrup_kem::Sntrup761;
///
/// static POOL: Pool<Sntrup761> = Pool::with_options(
///     PoolOptions::new()
///         .max_batch(64)
///         .max_age(Duration::from_secs(10)),
/// );
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub struct PoolOptions {
    pub(super) max_batch: usize,
    pub(super) max_age: Duration,
    unpooled: bool,
}

impl PoolOptions {
    /// The defaults: batches of up to 32 keys, which are kept for up to 60 seconds.
    pub const fn new() -> Self {
        Self {
            max_batch: 32,
            max_age: Duration::from_secs(60),
            unpooled: false,
        }
    }

    /// Sets the size that batches grow to.
    ///
    /// Larger batches make keys cheaper, but use more memory and delay the call that makes one.
    /// Zero counts as 1. Anything over 128 counts as 128, since more would save almost nothing.
    pub const fn max_batch(mut self, keys: usize) -> Self {
        self.max_batch = match keys {
            0 => 1,
            1..=128 => keys,
            _ => 128,
        };
        self
    }

    /// Sets the age at which an unused key is wiped and not handed out.
    ///
    /// Age counts from before the key's randomness was drawn, and includes time that the machine
    /// spent suspended. Zero means [`unpooled`](Self::unpooled), and [`Duration::MAX`] keeps keys
    /// for ever.
    pub const fn max_age(mut self, age: Duration) -> Self {
        self.max_age = age;
        self
    }

    /// Turns pooling off, whatever else is set: each key is made alone, when it is asked for.
    pub const fn unpooled(mut self) -> Self {
        self.unpooled = true;
        self
    }

    pub(super) const fn is_pooled(&self) -> bool {
        !self.unpooled && !self.max_age.is_zero()
    }
}

impl Default for PoolOptions {
    fn default() -> Self {
        Self::new()
    }
}
