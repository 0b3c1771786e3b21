//! Noticing that a snapshot of the machine was restored.

#![expect(unsafe_code, reason = "a counter that the kernel changes")]

use core::mem;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;
use std::fs::File;
use std::path::Path;

use super::pages::Pages;

/// Watches the counter that some kernels for virtual machines change at each restore.
pub struct Restores {
    counter: Option<Pages>,
    seen: u32,
}

impl Restores {
    /// Sees no restore.
    pub const UNWATCHED: Self = Self {
        counter: None,
        seen: 0,
    };

    /// `None` if the system has such a counter, and this process cannot read it.
    pub fn watch() -> Option<Self> {
        Self::watch_at(Path::new("/dev/sysgenid"))
    }

    pub fn watch_at(device: &Path) -> Option<Self> {
        let mut restores = Self::UNWATCHED;
        if device.exists() {
            restores.counter = Some(Pages::view(&File::open(device).ok()?, size_of::<u32>())?);
            restores.happened();
        }
        Some(restores)
    }

    /// Whether there was a restore since the last call.
    pub fn happened(&mut self) -> bool {
        self.counter.as_ref().is_some_and(|page| {
            // SAFETY: the page is aligned and mapped, and a relaxed load of 32 bits works on memory
            // that is read-only.
            let count = unsafe { &*page.start.cast::<AtomicU32>() }.load(Relaxed);
            mem::replace(&mut self.seen, count) != count
        })
    }
}
