//! Inversion in R/q on vectors, which take the divsteps in [hops](hop), and all of them in two [halves].

mod column;
mod halves;
mod hop;
mod series;

pub(crate) use self::halves::{invert, scratch_rows};
pub(crate) use self::hop::Timing;
use crate::multiply::field::Field;
use crate::multiply::plan::Plan;
use crate::simd::backend::entry;
use crate::simd::{Factor, OneRow, Row, pass};

entry!(vectors invert_on = invert(
    plan: &Plan, timing: Timing, input: &[Row], scratch: &mut [Row], out: &mut [Row]
));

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
