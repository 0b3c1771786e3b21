//! A planted fault, which shows that a target can fail.

use std::env;
use std::ops::BitXorAssign;
use std::sync::LazyLock;

static PLANTED: LazyLock<bool> = LazyLock::new(|| env::var_os("SNTRUP_FUZZ_FAULT").is_some());

/// Copies a result of the code under test, for a target to check.
///
/// With `SNTRUP_FUZZ_FAULT` set, about one copy in sixteen has a wrong bit in its last value.
pub fn observe<T: Copy + From<u8> + Into<i64> + BitXorAssign>(result: &[T]) -> Vec<T> {
    let mut copy = result.to_vec();
    if *PLANTED
        && result.iter().map(|&value| value.into()).sum::<i64>() & 15 == 5
        && let Some(last) = copy.last_mut()
    {
        *last ^= T::from(1);
    }
    copy
}
