//! Room for the polynomials that pass from one step to the next.

use sntrup_arith::internal::zeroed;
use sntrup_arith::{R3, Ring, Rq};

/// A slot is never read by its own name. The step that fills it returns the value, to be named.
pub(crate) struct Slots<R: Ring> {
    pub(crate) r3: R3<R>,
    pub(crate) rq: Rq<R>,
}

zeroed!(Slots<R: Ring> { r3, rq });
