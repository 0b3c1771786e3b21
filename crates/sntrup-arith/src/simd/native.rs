//! The vector back ends of a build that has none. Each target that has some names its own likewise.

use super::detect::Absent;

/// The back end with two rows in a vector.
pub(crate) type Wide = Absent;
/// The one with one row.
pub(crate) type Narrow = Absent;
/// The one that runs the paper's Karatsuba. Only that needs [`Bytes`](super::Bytes), so a target may
/// leave it to the portable back end.
pub(crate) type Bytewise = Absent;
