//! For the CPUs that have no such switch that a program can set.

pub(crate) struct FixedTiming;

impl FixedTiming {
    #[inline(always)]
    pub(crate) fn enter() -> Self {
        Self
    }
}
