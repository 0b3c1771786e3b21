//! Divsteps work from the constant term up, so polynomials go in and come out reversed.

use crate::simd::{Token, pass};

/// Writes `lanes` backwards to the front of `out`.
pub(super) fn reverse<L: Copy>(s: impl Token, lanes: &[L], out: &mut [L]) {
    pass!(s, {
        for (out, lane) in out.iter_mut().zip(lanes.iter().rev()) {
            *out = *lane;
        }
    });
}
