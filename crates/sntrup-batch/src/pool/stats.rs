//! Counters for monitoring.

/// What a [`Pool`](super::Pool) holds and has done, at one instant.
///
/// Every key is accounted for: `generated = available + taken + expired + discarded`. The counts
/// start from zero in the child of a `fork`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PoolStats {
    /// Keys in the pool now.
    pub available: u64,
    /// Keys handed out.
    pub taken: u64,
    /// Calls for a key that found the pool empty, and so had to generate.
    pub misses: u64,
    /// Keys made.
    pub generated: u64,
    /// Batches made. A lone key counts as one.
    pub batches: u64,
    /// Keys wiped unused because they reached the maximum age.
    pub expired: u64,
    /// Keys wiped unused by [`clear`](super::Pool::clear), or because another process or a snapshot
    /// had a copy.
    pub discarded: u64,
    /// Batches that were begun and failed, for lack of randomness or of memory, or through a fault.
    pub failures: u64,
}

impl PoolStats {
    /// An estimate of the work done for each key taken, where a lone key costs 1. The pool saves
    /// time if this is below 1. `None` until a key is taken.
    ///
    /// A batch's first key counts as a lone key, and each of the others as a quarter.
    pub fn cost_per_key(&self) -> Option<f64> {
        let others = self.generated.saturating_sub(self.batches);
        let work = self.batches as f64 + 0.25 * others as f64;
        (self.taken > 0).then(|| work / self.taken as f64)
    }
}
