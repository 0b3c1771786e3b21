//! Products in the rings of two other lattice schemes, to set beside NTRU Prime's.
//!
//! `cargo bench --bench rings` runs the comparison. To keep it fair, these multipliers run in
//! constant time and wipe their workspace and their spills in the same way as those of `sntrup-arith`.
//! They have AVX2 code, which the AVX-512 back end gets too, and portable code for every other.
//!
//! ```
//! use sntrup_arith::Backend;
//! use sntrup_bench_support::baselines::newhope;
//!
//! // x^1000 · x^24 = −1
//! let (mut a, mut b, mut product) = ([0; 1024], [0; 1024], [0; 1024]);
//! (a[1000], b[24]) = (1, 1);
//! newhope::mul(Backend::detect(), &a, &b, &mut product);
//! assert_eq!(product[..2], [12288, 0]);
//! ```
//!
//! A wrong length does not compile:
//!
//! ```compile_fail,E0308
//! # use sntrup_arith::Backend;
//! # use sntrup_bench_support::baselines::newhope;
//! newhope::mul(Backend::detect(), &[0; 1023], &[0; 1024], &mut [0; 1024]);
//! ```

pub mod newhope;
pub mod ntru743;
pub mod schoolbook;
mod simd;
