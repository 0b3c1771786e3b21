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
    max_age: Option<Duration>,
    unpooled: bool,
}

impl PoolOptions {
    /// The defaults: batches of up to 32 keys, and the ages that [`max_age`](Self::max_age) gives.
    pub const fn new() -> Self {
        Self {
            max_batch: 32,
            max_age: None,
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
    ///
    /// If this is not set, the age is 100 ms, so that a snapshot of a quiet program has no key that
    /// it will use. It becomes 60 seconds once the program asks for a stock, by
    /// [`warm_up`](super::Pool::warm_up) or [`start_refill`](super::Pool::start_refill).
    pub const fn max_age(mut self, age: Duration) -> Self {
        self.max_age = Some(age);
        self
    }

    /// Turns pooling off, whatever else is set: each key is made alone, when it is asked for.
    pub const fn unpooled(mut self) -> Self {
        self.unpooled = true;
        self
    }

    pub(super) const fn is_pooled(&self) -> bool {
        !self.unpooled && !self.lifetime(false).is_zero()
    }

    /// The age at which keys expire.
    pub(super) const fn lifetime(&self, has_asked_for_stock: bool) -> Duration {
        match self.max_age {
            Some(age) => age,
            None if has_asked_for_stock => Duration::from_secs(60),
            None => Duration::from_millis(100),
        }
    }
}

impl Default for PoolOptions {
    fn default() -> Self {
        Self::new()
    }
}
