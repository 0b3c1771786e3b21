//! The counterpart of `unix` for Windows, Miri and other systems where a process cannot be copied.

use std::vec::Vec;

use sntrup_arith::internal::{Zeroed, append_zeroed};

pub struct ForkMark;

impl ForkMark {
    pub fn new() -> Option<Self> {
        Some(Self)
    }

    pub fn is_inherited(&self) -> bool {
        false
    }
}

pub struct Ledger;

impl Ledger {
    pub fn new() -> Option<Self> {
        Some(Self)
    }

    pub fn claim(&mut self) -> bool {
        true
    }
}

pub struct Restores;

impl Restores {
    pub const UNWATCHED: Self = Self;

    pub fn watch() -> Option<Self> {
        Some(Self)
    }

    pub fn happened(&mut self) -> bool {
        false
    }
}

/// An array that grows in place, so that it leaves no copies behind.
pub struct Slots<K: Zeroed>(Vec<K>);

impl<K: Zeroed> Slots<K> {
    pub fn new(capacity: usize) -> Option<Self> {
        let mut slots = Vec::new();
        slots.try_reserve_exact(capacity).ok()?;
        Some(Self(slots))
    }

    /// Appends blanks until there are `len` slots or the capacity is reached.
    pub fn extend_to(&mut self, len: usize) {
        let missing = len.saturating_sub(self.0.len());
        append_zeroed(&mut self.0, missing);
    }

    pub fn as_mut_slice(&mut self) -> &mut [K] {
        &mut self.0
    }
}
