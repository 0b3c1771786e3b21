//! The first half of SHA-512, of a prefix byte and a message.
//!
//! One hash is a chain of rounds, which leaves most of a CPU idle. So hashes that do not depend on
//! each other run side by side where that pays: those of a batch of keys, and that of a public key
//! with those of an encapsulation.

mod compress;
mod constants;
mod message;
mod pending;
mod rounds;
#[cfg(test)]
mod tests;

use core::slice;

use self::compress::{one_by_one, schedules_ahead, side_by_side};
pub use self::pending::{Digest, Pending};
use crate::simd::backend::{Backend, dispatch_vectors};
use crate::simd::{Longs, Row, RowWise, Scalar};

/// Whether vectors speed up even one hash or two. Elsewhere it takes four.
const FEW_PAY: bool = cfg!(target_arch = "x86_64");

/// The scratch rows that a [`Hasher`] needs.
pub(crate) const SCRATCH_ROWS: usize = compress::INPUT_ROWS;

/// Computes hashes in a workspace's scratch rows.
#[expect(missing_debug_implementations, reason = "secret")]
pub struct Hasher<'a> {
    pub(crate) backend: Backend,
    pub(crate) scratch: &'a mut [Row],
}

impl Hasher<'_> {
    /// The digest of `prefix ‖ parts[0] ‖ parts[1]`.
    pub fn hash<const N: usize>(&mut self, prefix: u8, parts: [&[u8]; N]) -> Digest {
        self.finish(&mut Pending::new(prefix, parts))
    }

    /// Takes in all that is left, and returns the digest.
    pub fn finish(&mut self, hash: &mut Pending) -> Digest {
        let blocks = hash.remaining();
        self.advance(slice::from_mut(hash), blocks);
        hash.digest()
    }

    /// [`finish`](Self::finish), and advances `other` on the way if that pays.
    pub fn finish_beside(&mut self, mut hash: Pending, other: &mut Pending) -> Digest {
        let blocks = hash.remaining();
        self.share_lanes(&mut hash, other, blocks);
        self.finish(&mut hash)
    }

    /// Advances both, if that pays, but leaves `hash` open to [`Pending::append`].
    pub fn advance_beside(&mut self, hash: &mut Pending, other: &mut Pending) {
        self.share_lanes(hash, other, hash.whole_blocks());
    }

    /// Writes the digest of `prefix` and each message to the place that comes with it.
    ///
    /// # Panics
    ///
    /// On vectors, unless the messages have one length.
    #[inline(never)]
    pub fn hash_each<'m>(
        &mut self,
        prefix: u8,
        messages: impl Iterator<Item = (&'m [u8], &'m mut Digest)>,
    ) {
        if !self.lanes_pay(4) {
            return messages.for_each(|(message, place)| *place = self.hash(prefix, [message]));
        }
        let lanes = if self.backend.is_wide() { 8 } else { 4 };
        let mut messages = messages.peekable();
        while messages.peek().is_some() {
            let (mut hashes, mut places) = ([Pending::new(prefix, []); 8], [const { None }; 8]);
            let mut count = 0;
            for (message, place) in messages.by_ref().take(lanes) {
                (hashes[count].message.parts[0], places[count]) = (message, Some(place));
                assert!(
                    message.len() == hashes[0].message.parts[0].len(),
                    "a slice of the wrong length"
                );
                count += 1;
            }
            let blocks = hashes[0].remaining();
            self.advance(&mut hashes[..count], blocks);
            for (place, hash) in places.iter_mut().flatten().zip(&hashes) {
                **place = hash.digest();
            }
        }
    }

    /// Whether `count` hashes are quicker in vectors than in turn.
    #[inline]
    fn lanes_pay(&self, count: usize) -> bool {
        self.backend.vectors().is_some() && (FEW_PAY || count >= 4)
    }

    fn share_lanes(&mut self, hash: &mut Pending, other: &mut Pending, most: usize) {
        let blocks = most.min(other.remaining());
        if blocks > 0 && self.lanes_pay(2) {
            let mut both = [*hash, *other];
            self.advance(&mut both, blocks);
            (hash.state, hash.done) = (both[0].state, both[0].done);
            (other.state, other.done) = (both[1].state, both[1].done);
        }
    }

    /// Takes up to a vector's worth of hashes through their next `blocks`, in the quickest way.
    #[inline(never)]
    fn advance(&mut self, hashes: &mut [Pending], blocks: usize) {
        match self.backend.vectors() {
            _ if blocks == 0 => {}
            Some(vectors) if self.lanes_pay(hashes.len()) => {
                dispatch_vectors!(vectors, |s| in_vectors(s, hashes, blocks, self.scratch));
            }
            _ => one_by_one(hashes, blocks, self.scratch),
        }
    }
}

#[inline(always)]
fn in_vectors<S: RowWise<Narrow: Longs<4>> + Longs<N>, const N: usize>(
    s: S,
    hashes: &mut [Pending],
    blocks: usize,
    scratch: &mut [Row],
) {
    if FEW_PAY && hashes.len() == 1 {
        schedules_ahead((s.narrow(), Scalar), hashes, blocks, scratch);
    } else if FEW_PAY && hashes.len() <= 2 * S::ROWS {
        for two in hashes.chunks_mut(2) {
            schedules_ahead((s.narrow(), s.narrow()), two, blocks, scratch);
        }
    } else {
        side_by_side(s, hashes, blocks, scratch);
    }
}
