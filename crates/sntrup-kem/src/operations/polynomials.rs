//! Room for the polynomials that pass from one step to the next.

use sntrup_arith::internal::zeroed;
use sntrup_arith::{R3, Ring, Rq};

/// A *slot* in each ring. The step that fills a slot returns the value, which then gets its own name.
pub(crate) struct Polynomials<R: Ring> {
    pub(crate) r3: R3<R>,
    pub(crate) rq: Rq<R>,
}

zeroed!(Polynomials<R: Ring> { r3, rq });
