//! What the other crates of the workspace build on. Not part of the public API: anything here may
//! change in any release.

pub use crate::multiply::evaluate::Input;
#[cfg(feature = "paper")]
pub use crate::paper::multiplier::Paper;
pub use crate::ring::arithmetic::{Arithmetic, Loaded};
pub use crate::ring::element::Element;
pub use crate::ring::multiplier::{Fastest, Multiplier, Operand, Product};
pub use crate::ring::tables::{Layout, Rows};
pub use crate::sample::keystream::Keystream;
pub use crate::secret::declassify::{Fact, declassify};
pub use crate::secret::guard::guarded;
#[cfg(feature = "_alloc")]
pub use crate::secret::heap::{append_zeroed, empty_box, zeroed_box};
pub use crate::secret::registers::clear_registers;
pub use crate::secret::workspace::{Workspace, on_stack};
pub use crate::secret::zeroed::{Zeroed, hand_over, wipe, zeros};
pub use crate::sha512::{Digest, Hasher, Pending};
pub use crate::simd::Row;
pub use crate::zeroed;
