//! A fork at the worst moment: while another thread holds the pool's lock.

#![expect(unsafe_code, reason = "forks")]

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::channel;
use std::thread;

use triomphe::Arc;

use super::{Counter, take};
use crate::pool::process::Lineage;
use crate::{PoolOptions, RefillGuard};

#[test]
fn a_child_takes_clears_and_drops_without_the_lock() {
    let options = PoolOptions::new();
    let lineage = Lineage::<Counter>::new();
    let local = Arc::clone(lineage.local(options).unwrap());
    local.store.warm_up(1).unwrap();
    let refill = RefillGuard::spawn(&local).unwrap();
    let inherited = Arc::clone(&local);

    let ((lock, locked), (release, released)) = (channel(), channel::<()>());
    let hold = move || _ = (lock.send(()), released.recv());
    let holder = thread::spawn(move || local.store.while_locked(hold));
    locked.recv().unwrap();

    // SAFETY: the child uses only the pool and the allocator, which the C library keeps usable.
    let child = unsafe { libc::fork() };
    if child == 0 {
        // SAFETY: sets a timer, which ends the child if it hangs.
        unsafe { libc::alarm(60) };
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let store = &lineage.local(options).unwrap().store;
            assert_eq!(take(store), Ok(1));
            store.clear();
            drop(refill);
            // The locked store may be half changed, so the child must never let go of it.
            let owners = Arc::strong_count(&inherited);
            drop(lineage);
            assert_eq!(Arc::strong_count(&inherited), owners);
        }));
        // SAFETY: ends the child without returning to the test harness.
        unsafe { libc::_exit(outcome.is_err().into()) };
    }

    drop(release);
    holder.join().unwrap();
    let mut status = -1;
    // SAFETY: `status` is a valid place for the result.
    assert_eq!(unsafe { libc::waitpid(child, &mut status, 0) }, child);
    assert_eq!(status, 0);
}
