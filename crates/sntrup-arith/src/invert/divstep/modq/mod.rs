//! Inversion in R/q.
//!
//! Vectors take the divsteps in [hops](hop), and all of them in two [halves]. Plain code is slow at
//! the products that hops need, so there a public input takes them [one by one](plain).

mod column;
mod halves;
mod hop;
mod plain;
mod series;
#[cfg(test)]
mod tests;

pub(crate) use self::halves::{invert, scratch_rows};
pub(crate) use self::hop::Timing;
use crate::multiply::field::Field;
use crate::multiply::plan::Plan;
use crate::simd::backend::{Backend, Kind, dispatch};
use crate::simd::{Factor, OneRow, Row, pass};

/// Writes the centred inverse of the centred `input` to the first `p` lanes of `out`, in constant
/// time. Zero gives zero.
#[inline(never)]
pub(crate) fn invert_on(
    backend: Backend,
    plan: &Plan,
    input: &[Row],
    scratch: &mut [Row],
    out: &mut [Row],
) {
    dispatch!(backend, |s| invert(
        s,
        plan,
        Timing::Constant,
        input,
        scratch,
        out
    ));
}

/// The same in a time that depends on `input`.
#[inline(never)]
pub(crate) fn invert_public_on(
    backend: Backend,
    plan: &Plan,
    input: &[Row],
    scratch: &mut [Row],
    out: &mut [Row],
) {
    match backend.0 {
        Kind::Portable(s) => plain::invert(s, plan, input, scratch, out),
        #[allow(unreachable_patterns, reason = "some targets have no other back end")]
        _ => dispatch!(backend, |s| invert(
            s,
            plan,
            Timing::Variable,
            input,
            scratch,
            out
        )),
    }
}

/// Divides `poly` by the settled `f₀`, and centres it.
fn divide<S: OneRow>(s: S, plan: &Plan, poly: &mut [Row<S::Lane>], f0: S::Lane) {
    pass!(s, {
        let m = Field::new(s, plan).m;
        // Fermat's little theorem, by square and multiply. The exponent is public.
        let exponent = plan.modulus.q - 2;
        let mut power = s.load(&[f0; 16]);
        let base = Factor::new(s, power, m);
        for bit in (0..exponent.ilog2()).rev() {
            power = s.mul_mod(power, Factor::new(s, power, m), m);
            if (exponent >> bit) & 1 == 1 {
                power = s.mul_mod(power, base, m);
            }
        }
        // In Montgomery's form that gave 2³²/f₀.
        power = s.mul_mod(power, Factor::new(s, s.splat(1), m), m);
        let reciprocal = Factor::new(s, power, m);
        for row in poly {
            s.store(row, s.reduce(s.mul_mod(s.load(row), reciprocal, m), m));
        }
    });
}
