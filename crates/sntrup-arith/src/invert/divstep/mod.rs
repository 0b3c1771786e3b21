//! Inversion, after Bernstein and Yang, "Fast constant-time gcd computation and
//! modular inversion".
//!
//! Start with `δ = 1`, with `f` the reversal of `x^p − x − 1`, and with `g` the reversal of the
//! input. A *divstep* cancels the constant term of `g` and divides by `x`:
//!
//! ```text
//! δ, f, g  ←  1 − δ, g, (f₀·g − g₀·f)/x    if δ > 0 and g₀ ≠ 0
//!             1 + δ, f, (f₀·g − g₀·f)/x    otherwise
//! ```
//!
//! After `n` steps, `xⁿ·(f, g)` is a matrix `[[u, v], [q, r]]` times the first `(f, g)`. The input
//! is invertible exactly if `δ = 0` after `2p − 1` steps. Coefficient `i` of its inverse is then
//! coefficient `p − i` of `v/f₀`. Scaling `g` together with `q` and `r` changes none of this, so
//! signs and Montgomery factors need no correction on the way.
//!
//! Each ring has a form that is constant-time for every input, and for key generation a quicker one
//! that tells a [`Fact`](crate::secret::declassify::Fact).

pub(crate) mod mod3;
pub(crate) mod modq;
mod reverse;
