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
    /// Keys wiped unused by [`clear`](super::Pool::clear), or because another process had a copy.
    pub discarded: u64,
    /// Batches abandoned because the random generator failed.
    pub failures: u64,
}
