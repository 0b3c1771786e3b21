//! Sweeps never nest.

#![expect(unsafe_code, reason = "a hook")]

use std::cell::Cell;

thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
    static HAS_NESTED: Cell<bool> = const { Cell::new(false) };
}

/// Whether one guard has run inside another since the last call.
pub fn has_nested() -> bool {
    HAS_NESTED.take()
}

/// The hook that `sntrup-arith` calls when built with `--cfg sntrup_valgrind`.
#[unsafe(no_mangle)]
fn sntrup_guard(is_entering: bool) {
    if is_entering {
        HAS_NESTED.set(HAS_NESTED.get() | (DEPTH.replace(DEPTH.get() + 1) > 0));
    } else {
        DEPTH.set(DEPTH.get() - 1);
    }
}
