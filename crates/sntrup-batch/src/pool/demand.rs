//! How many keys are worth making, going by the recent takes.

use core::time::Duration;

use super::age::Moment;

/// About how many keys were taken in the last lifetime of a key.
///
/// A pause forgets the same share of the count as it lasts of a lifetime. So at a steady rate the
/// count settles on the takes in one lifetime, and after a whole lifetime of quiet it is zero.
pub struct Demand {
    /// The count now.
    takes: f32,
    /// The count at the last use of the pool, and when that was.
    last_use: Option<(f32, Moment)>,
    /// Caps the count, so that a flood is soon forgotten.
    most_takes: f32,
    /// Keys left out of each batch, until the program says that it wants some.
    caution: f32,
}

impl Demand {
    /// No demand, and never more than for a stock of `most_keys`.
    pub fn up_to(most_keys: usize) -> Self {
        Self {
            takes: 0.,
            last_use: None,
            most_takes: 4. * most_keys as f32,
            caution: 2.,
        }
    }

    /// Brings the count up to date. The other methods rely on that.
    // Outlined, since the scan for divisions cannot tell that a time is public.
    #[inline(never)]
    pub fn fade(&mut self, now: Moment, lifetime: Duration) {
        if let Some((takes, then)) = self.last_use {
            let forgotten = now.since(then).div_duration_f32(lifetime);
            self.takes = takes * (1. - forgotten).max(0.);
        }
    }

    pub fn count_take(&mut self, now: Moment) {
        self.set(self.takes + 1., now);
    }

    /// Acts as if there had been enough takes to call for `keys`.
    pub fn expect(&mut self, keys: usize, now: Moment) {
        self.caution = 0.;
        self.set(self.takes.max(2. * keys as f32), now);
    }

    fn set(&mut self, takes: f32, now: Moment) {
        self.takes = takes.min(self.most_takes);
        self.last_use = Some((self.takes, now));
    }

    /// The keys that a taker should make: about as many as will go in half their lifetime.
    ///
    /// The eighth take of a burst is the first to make two. Wherever a burst ends, its unused keys,
    /// fresh pages and cold code have then added at most about a tenth to its cost.
    pub fn batch(&self) -> usize {
        (0.5 * self.takes + 0.25 - self.caution) as usize
    }

    /// The keys that background refill should keep: likewise, but one for as little as one take.
    pub fn stock(&self) -> usize {
        (0.5 * self.takes).min(0.25 * self.most_takes).ceil() as usize
    }
}
