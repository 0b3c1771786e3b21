//! A hash that can stop and go on, so that it can share lanes with several others in turn.

use super::constants::INITIAL;
use super::message::Message;

/// The first half of a SHA-512 digest.
pub type Digest = [u8; 32];

/// A message, and how far its hash has got. It is small enough for a guard to sweep.
#[derive(Clone, Copy)]
#[expect(missing_debug_implementations, reason = "secret")]
pub struct Pending<'a> {
    pub(super) message: Message<'a>,
    pub(super) state: [u64; 8],
    /// The blocks that the state has taken in.
    pub(super) done: usize,
}

impl<'a> Pending<'a> {
    /// Starts on `prefix ‖ parts[0] ‖ parts[1]`.
    #[inline]
    pub fn new<const N: usize>(prefix: u8, parts: [&'a [u8]; N]) -> Self {
        const { assert!(N <= 2) };
        let parts = core::array::from_fn(|i| parts.get(i).copied().unwrap_or_default());
        Self {
            message: Message { prefix, parts },
            state: INITIAL,
            done: 0,
        }
    }

    /// A hash that has already finished with `digest`.
    #[inline]
    pub fn finished(digest: &Digest) -> Self {
        let mut hash = Self::new(0, []);
        for (word, bytes) in hash.state.iter_mut().zip(digest.as_chunks().0) {
            *word = u64::from_be_bytes(*bytes);
        }
        hash.done = hash.message.blocks();
        hash
    }

    /// Ends the message with `last`.
    ///
    /// # Panics
    ///
    /// If it has been ended before, or its padding has been taken in.
    #[inline]
    pub fn append(&mut self, last: &'a [u8]) {
        assert!(self.message.parts[2].is_empty() && 128 * self.done <= self.message.len());
        self.message.parts[2] = last;
    }

    /// The digest, once no block remains.
    #[inline]
    pub(super) fn digest(&self) -> Digest {
        let mut digest = [0; 32];
        for (bytes, word) in digest.as_chunks_mut().0.iter_mut().zip(self.state) {
            *bytes = word.to_be_bytes();
        }
        digest
    }

    /// The blocks that are left, with the padding.
    pub(super) fn remaining(&self) -> usize {
        self.message.blocks() - self.done
    }

    /// Those that have no padding.
    pub(super) fn whole_blocks(&self) -> usize {
        (self.message.len() >> 7).saturating_sub(self.done)
    }
}
