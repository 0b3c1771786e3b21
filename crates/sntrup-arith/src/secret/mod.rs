//! Where secrets live, how they are erased, and what may be told of them.

pub(crate) mod declassify;
pub(crate) mod wipe;
