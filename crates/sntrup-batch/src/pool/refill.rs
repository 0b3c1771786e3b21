//! Starting and stopping a refill thread.

use core::{fmt, mem};
use std::boxed::Box;
use std::sync::Barrier;
use std::thread;

use triomphe::Arc;

use super::factory::Factory;
use super::process::Local;
use super::store::StopFlag;
use crate::error::Error;

/// Enough for the largest set without optimisation, whatever `RUST_MIN_STACK` says.
const STACK: usize = 2 << 20;

/// Keeps a thread from [`Pool::start_refill`](super::Pool::start_refill) running.
///
/// Dropping the guard stops the thread and waits for it, which takes at most one batch. The pool
/// keeps its keys and goes on working. In the child of a `fork`, which has no such thread, the drop
/// does nothing.
#[must_use = "dropping the guard stops the refill thread"]
pub struct RefillGuard {
    shut_down: Option<Box<dyn FnOnce() + Send + Sync>>,
}

impl RefillGuard {
    pub(super) fn without_thread() -> Self {
        Self { shut_down: None }
    }

    pub(super) fn spawn<F>(local: &Arc<Local<F>>) -> Result<Self, Error>
    where
        F: Factory<Key: Send> + Send + Sync + 'static,
    {
        let (local, stop) = (Arc::clone(local), Arc::new(StopFlag::default()));
        let started = Arc::new(Barrier::new(2));
        let thread = thread::Builder::new()
            .name("sntrup-refill".into())
            .stack_size(STACK)
            .spawn({
                let (local, stop) = (Arc::clone(&local), Arc::clone(&stop));
                let started = Arc::clone(&started);
                move || {
                    started.wait();
                    local.store.refill(&stop);
                }
            })
            .map_err(|_| Error::NoThread)?;
        // A thread that is starting holds locks of the runtime's. If the caller forked now, the
        // child could never start a thread of its own.
        started.wait();

        let shut_down = move || {
            if local.mark.is_inherited() {
                // Even to detach the handle could touch a thread that has since taken its place.
                mem::forget((thread, local));
            } else {
                local.store.stop(&stop);
                // The panic hook has reported any panic, and takers have made their own keys.
                let _ = thread.join();
            }
        };
        Ok(Self {
            shut_down: Some(Box::new(shut_down)),
        })
    }
}

impl Drop for RefillGuard {
    fn drop(&mut self) {
        if let Some(shut_down) = self.shut_down.take() {
            shut_down();
        }
    }
}

impl fmt::Debug for RefillGuard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RefillGuard").finish_non_exhaustive()
    }
}
