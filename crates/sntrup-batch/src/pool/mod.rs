//! A stock of keys, made in batches and handed out one at a time.
//!
//! From the top down: `process` gives each process its own `store`, which shares a `stock` between
//! threads and has a `factory` fill its batches. The stock sizes them by `demand`. Only `os` differs
//! between systems.

mod age;
mod demand;
mod factory;
mod options;
#[cfg_attr(all(unix, not(miri)), path = "os/unix/mod.rs")]
#[cfg_attr(any(not(unix), miri), path = "os/forkless.rs")]
mod os;
mod process;
mod refill;
mod stats;
mod stock;
mod store;
#[cfg(test)]
mod tests;

use core::{fmt, slice};
use std::boxed::Box;
use std::sync;

use sntrup_arith::internal::{guarded, zeroed_box, zeros};
use sntrup_kem::{DecapsulationKey, ParameterSet};
use triomphe::Arc;

use self::factory::{Factory, KeyFactory};
pub use self::options::PoolOptions;
use self::process::{Lineage, Local};
pub use self::refill::RefillGuard;
pub use self::stats::PoolStats;
use crate::error::Error;

/// The most keys that [`Pool::warm_up`] stocks: about a gigabyte of the largest.
const MAX_WARM_UP: usize = 1 << 16;

/// Hands out fresh keys at the price of batch generation, each key once. It needs the `std` feature.
///
/// ```
/// use sntrup_batch::Pool;
/// use sntrup_kem::Sntrup761;
///
/// static POOL: Pool<Sntrup761> = Pool::new();
///
/// let key = POOL.take()?;
/// # Ok::<(), sntrup_batch::Error>(())
/// ```
///
/// A pool starts empty, and makes batches only under a load that will use them before they
/// [expire](PoolOptions::max_age). Until then a key costs about as much as any lone key. A thread
/// that finds the pool empty makes the next batch, and holds up no other thread.
/// [`start_refill`](Self::start_refill) moves that work to the background.
///
/// The pool's copy of a key is wiped when the key is taken, expires or is discarded, and when the
/// pool is dropped.
///
/// # Copies of the process
///
/// After `fork`, the child's pool is as new: it has no keys, counts, lock or refill thread of the
/// parent's.
///
/// By default no key is handed out more than 100 ms after it was made, so every copy of a quiet
/// program's snapshot makes its own. Where `/dev/sysgenid` exists, a restore discards all keys.
/// Elsewhere, a busy program, or one that asked for a stock, calls [`clear`](Self::clear) after a restore.
pub struct Pool<P: ParameterSet> {
    options: PoolOptions,
    lineage: Lineage<KeyFactory<P>>,
}

impl<P: ParameterSet> Pool<P> {
    /// An empty pool with the default options.
    pub const fn new() -> Self {
        Self::with_options(PoolOptions::new())
    }

    /// An empty pool.
    pub const fn with_options(options: PoolOptions) -> Self {
        Self {
            options,
            lineage: Lineage::new(),
        }
    }

    /// A key that no other call returns. If there is no memory for a batch, it is made alone.
    ///
    /// Each move of the key leaves a copy that no drop wipes. To store it or pass it on, prefer
    /// [`take_boxed`](Self::take_boxed).
    ///
    /// # Errors
    ///
    /// [`Error::Kem`] if the pool is empty and the operating system gives no randomness, and
    /// [`Error::TooManyKeys`] if there is no memory to make even one key. A later call tries again.
    pub fn take(&self) -> Result<DecapsulationKey<P>, Error> {
        guarded(|| {
            let mut key = zeros();
            self.take_into(&mut key)?;
            Ok(key)
        })
    }

    /// Like [`take`](Self::take), but the box holds the only copy of the key, however it is moved.
    /// In a release build it needs at most 16 KiB of stack.
    ///
    /// # Errors
    ///
    /// As for [`take`](Self::take).
    pub fn take_boxed(&self) -> Result<Box<DecapsulationKey<P>>, Error> {
        let mut key = zeroed_box().ok_or(Error::TooManyKeys { requested: 1 })?;
        guarded(|| self.take_into(&mut key))?;
        Ok(key)
    }

    /// Tops the pool up to `n` keys on this thread, and sizes later batches for that much demand.
    ///
    /// From then on keys are kept for 60 seconds, unless [`max_age`](PoolOptions::max_age) is set.
    /// Calls that overlap share the work, and each returns once the rest is under way. An unpooled
    /// pool makes no keys.
    ///
    /// # Errors
    ///
    /// [`Error::TooManyKeys`] if `n` is over 65,536 or memory runs out, and [`Error::Kem`] if the
    /// operating system gives no randomness. The keys made until then stay in the pool.
    pub fn warm_up(&self, n: usize) -> Result<(), Error> {
        match self.local() {
            Some(local) if n <= MAX_WARM_UP => local.store.warm_up(n),
            _ => Err(Error::TooManyKeys { requested: n }),
        }
    }

    /// Starts a thread that makes keys ahead of demand, until the guard or the pool is dropped.
    ///
    /// ```
    /// # static POOL: sntrup_batch::Pool<sntrup_kem::Sntrup761> = sntrup_batch::Pool::new();
    /// let refill = POOL.start_refill()?;
    /// let key = POOL.take()?;
    /// drop(refill); // Stops the thread and waits for it.
    /// # Ok::<(), sntrup_batch::Error>(())
    /// ```
    ///
    /// The thread keeps up to four batches in stock, and wipes keys as they expire. When nobody
    /// takes them, it lets the pool run empty and sleeps. From this call on, keys are kept for 60
    /// seconds, unless [`max_age`](PoolOptions::max_age) is set. Takers that outrun the thread make
    /// their own keys. After a failure it tries again in 100 ms.
    ///
    /// Each call starts another thread, except on an unpooled pool, which needs none. Threads do
    /// not survive `fork`, so a child that wants one calls this again.
    ///
    /// # Errors
    ///
    /// [`Error::NoThread`] if the operating system refuses. The pool works without the thread.
    pub fn start_refill(&self) -> Result<RefillGuard, Error> {
        if !self.options.is_pooled() {
            return Ok(RefillGuard::without_thread());
        }
        // The first request may open a device under a lock. A child forked while the thread held
        // that lock would wait for ever. The thread reports any failure by itself.
        _ = rand_core::TryRng::try_next_u32(&mut sntrup_kem::SystemRng);
        RefillGuard::spawn(self.local().ok_or(Error::NoThread)?)
    }

    /// Wipes every key in the pool. Keys that are being made are wiped as soon as they are done.
    ///
    /// No `take` that starts after this returns gives a key whose randomness was drawn before the
    /// call. Call it after restoring a snapshot of a virtual machine or a process.
    pub fn clear(&self) {
        if let Some(local) = self.local() {
            local.store.clear();
        }
    }

    /// What the pool holds, and what it has done in this process. Expired keys are wiped first.
    pub fn stats(&self) -> PoolStats {
        self.local()
            .map_or_else(PoolStats::default, |local| local.store.stats())
    }

    /// Replaces the blank `key`. The caller is guarded.
    fn take_into(&self, key: &mut DecapsulationKey<P>) -> Result<(), Error> {
        match self.local() {
            Some(local) => local.store.take(key),
            // A key that is never stored needs no protection from forks.
            None => KeyFactory::default().fill(slice::from_mut(key)),
        }
    }

    /// This process's state, unless there is no memory for it, or no clock to expire its keys by.
    fn local(&self) -> Option<&Arc<Local<KeyFactory<P>>>> {
        if !age::HAS_CLOCK {
            return None;
        }
        self.lineage.local(self.options)
    }
}

impl<P: ParameterSet> Default for Pool<P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: ParameterSet> fmt::Debug for Pool<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pool")
            .field("set", &P::NAME)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
