//! A stock of keys, made in batches and handed out one at a time.

use core::fmt;
use core::mem::MaybeUninit;
use std::process;
use std::sync::{Mutex, PoisonError};
use std::vec::Vec;

use chacha20::ChaCha12Rng;
use getrandom::SysRng;
use rand_core::SeedableRng;
use sntrup_kem::{DecapsulationKey, ParameterSet};
use zeroize::optimization_barrier;

use crate::{Error, generate};

/// Larger batches save little more per key.
const BATCH: usize = 32;

/// Hands out fresh keys at the price of batch generation, each key once.
///
/// A pool starts empty. Whichever call finds it so makes 32 keys, while other threads wait.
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
/// The child of a `fork` discards the keys that it inherited. As with any lock, it must not use a
/// pool that another thread was using at the moment of the fork.
pub struct Pool<P: ParameterSet> {
    stock: Mutex<Stock<P>>,
}

struct Stock<P: ParameterSet> {
    keys: Vec<DecapsulationKey<P>>,
    /// The process that made the keys.
    owner: u32,
}

impl<P: ParameterSet> Pool<P> {
    /// An empty pool.
    pub const fn new() -> Self {
        Self {
            stock: Mutex::new(Stock {
                keys: Vec::new(),
                owner: 0,
            }),
        }
    }

    /// A key that no other call returns.
    ///
    /// # Errors
    ///
    /// Fails if the operating system gives no randomness or no memory. A later call tries again.
    pub fn take(&self) -> Result<DecapsulationKey<P>, Error> {
        // A panic cannot leave the stock half changed, so a poisoned lock is still good.
        let mut stock = self.stock.lock().unwrap_or_else(PoisonError::into_inner);
        let owner = process::id();
        loop {
            if stock.owner == owner
                && let Some(key) = pop_and_wipe(&mut stock.keys)
            {
                return Ok(key);
            }
            *stock = Stock {
                keys: fresh_batch()?,
                owner,
            };
        }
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
            .finish_non_exhaustive()
    }
}

/// No generator outlives its batch, so there is none to leak or to inherit.
fn fresh_batch<P: ParameterSet>() -> Result<Vec<DecapsulationKey<P>>, Error> {
    // `generate` wipes its own stack. This sweep is for the copies of the seed above that.
    P::wiping_generation_stack(|| {
        let seeded = ChaCha12Rng::try_from_rng(&mut SysRng);
        generate(
            BATCH,
            &mut seeded.map_err(|_| sntrup_kem::Error::Generator)?,
        )
    })
}

/// `Vec::pop` alone would leave the key's bytes in the vector's memory.
fn pop_and_wipe<T>(keys: &mut Vec<T>) -> Option<T> {
    let key = keys.pop()?;
    let slot = &mut keys.spare_capacity_mut()[0];
    *slot = MaybeUninit::zeroed();
    optimization_barrier(slot);
    Some(key)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::thread;

    use sntrup_kem::Sntrup653;

    use super::*;

    fn public(key: &DecapsulationKey<Sntrup653>) -> Vec<u8> {
        key.encapsulation_key().as_bytes().to_vec()
    }

    #[test]
    fn threads_and_pools_never_share_a_key() {
        let pools = [Pool::new(), Pool::new()];
        let draw = || Vec::from_iter((0..70).map(|i| public(&pools[i % 2].take().unwrap())));
        let keys = thread::scope(|scope| {
            let threads = [(); 4].map(|()| scope.spawn(draw));
            threads.map(|thread| thread.join().unwrap())
        });
        assert_eq!(keys.iter().flatten().collect::<HashSet<_>>().len(), 4 * 70);
    }

    #[test]
    fn a_batch_is_used_up_before_the_next_is_made() {
        let pool = Pool::<Sntrup653>::new();
        for left in (0..BATCH).rev().chain([BATCH - 1]) {
            pool.take().unwrap();
            assert_eq!(pool.stock.lock().unwrap().keys.len(), left);
        }
    }

    #[test]
    fn keys_of_another_process_are_discarded() {
        let keys = fresh_batch().unwrap();
        let inherited = Vec::from_iter(keys.iter().map(public));
        let pool = Pool {
            stock: Mutex::new(Stock {
                keys,
                owner: process::id() + 1,
            }),
        };
        for _ in 0..BATCH {
            assert!(!inherited.contains(&public(&pool.take().unwrap())));
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_key_leaves_only_zeros_behind() {
        use std::os::unix::fs::FileExt;

        let pool = Pool::<Sntrup653>::new();
        let key = pool.take().unwrap();
        let slot = pool
            .stock
            .lock()
            .unwrap()
            .keys
            .as_ptr_range()
            .end
            .expose_provenance();

        // Safe Rust cannot read spare capacity, but the kernel can.
        let mut left = std::vec![0xff; size_of_val(&key)];
        let memory = std::fs::File::open("/proc/self/mem").unwrap();
        memory.read_exact_at(&mut left, slot as u64).unwrap();
        assert!(left.iter().all(|&byte| byte == 0));
    }
}
