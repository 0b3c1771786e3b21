//! Measuring a key's age.

use std::time::{Duration, Instant, SystemTime};

/// WebAssembly without a system interface has no clock, and `Moment::now` would panic there.
pub const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// A reading of two clocks.
///
/// The monotonic clock may stop while the machine is suspended, and the wall clock may be set
/// back. Going by whichever has run further, a key can seem too old but not too young, unless both
/// happen at once.
#[derive(Clone, Copy)]
pub struct Moment {
    pub monotonic: Instant,
    pub wall: SystemTime,
}

impl Moment {
    pub fn now() -> Self {
        Self {
            monotonic: Instant::now(),
            // Miri hides the wall clock from programs.
            wall: if cfg!(miri) {
                SystemTime::UNIX_EPOCH
            } else {
                SystemTime::now()
            },
        }
    }

    pub fn since(self, earlier: Self) -> Duration {
        let monotonic = self.monotonic.saturating_duration_since(earlier.monotonic);
        let wall = self.wall.duration_since(earlier.wall).unwrap_or_default();
        monotonic.max(wall)
    }
}
