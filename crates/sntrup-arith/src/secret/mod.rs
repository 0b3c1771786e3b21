//! Where secrets live, how they are erased, and what may be told of them.
//!
//! An operation keeps every array that grows with `p` in one [`workspace`], which is wiped by its
//! size. What the compiler puts elsewhere, in spill slots and registers, is small, and one
//! [`guard`] around the outermost call erases it.

pub(crate) mod declassify;
pub(crate) mod guard;
#[cfg(feature = "_alloc")]
pub(crate) mod heap;
pub(crate) mod registers;
mod timing;
pub(crate) mod workspace;
pub(crate) mod zeroed;
