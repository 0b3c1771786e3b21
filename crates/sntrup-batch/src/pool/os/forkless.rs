//! The counterpart of `unix.rs` for Windows and other systems where a process cannot be copied.

use std::vec::Vec;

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

/// An array that grows in place, so that it leaves no copies behind.
pub struct Slots<K>(Vec<K>);

impl<K> Slots<K> {
    pub fn new(capacity: usize) -> Option<Self> {
        let mut slots = Vec::new();
        slots.try_reserve_exact(capacity).ok()?;
        Some(Self(slots))
    }

    /// Appends blanks until there are `len` slots or the capacity is reached.
    pub fn extend_to(&mut self, len: usize, blank: fn() -> K) {
        let len = len.clamp(self.0.len(), self.0.capacity());
        self.0.resize_with(len, blank);
    }

    pub fn as_mut_slice(&mut self) -> &mut [K] {
        &mut self.0
    }
}
