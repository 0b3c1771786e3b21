//! A record of key shares that takes all its memory at the start.

use std::collections::TryReserveError;

/// The end of a share. In a hybrid that is within the sntrup key, so a fresh X25519 key in front
/// cannot hide a repeat.
type Tail = [u8; 32];

#[derive(Debug)]
pub struct Ledger {
    tails: Vec<Tail>,
}

impl Ledger {
    /// Writes to the room for `capacity` shares, so that filling it adds no resident memory.
    pub fn new(capacity: usize) -> Result<Self, TryReserveError> {
        let mut tails = Vec::new();
        tails.try_reserve_exact(capacity)?;
        tails.resize(capacity, [0xFF; 32]);
        std::hint::black_box(&mut tails).clear();
        Ok(Self { tails })
    }

    /// Passes over a share too short for any group, whose handshake is about to fail.
    pub fn record(&mut self, share: &[u8]) {
        self.tails.extend(share.last_chunk::<32>());
    }

    pub fn recorded(&self) -> usize {
        self.tails.len()
    }

    /// How many shares had been seen before.
    pub fn repeats(&mut self) -> usize {
        self.tails.sort_unstable();
        let pairs = self.tails.windows(2);
        pairs.filter(|pair| pair[0] == pair[1]).count()
    }
}
