//! Products over the integers, from their residues modulo one prime or two.

use super::convolution;
use super::transform::Prime;
use crate::ring::modulus::{Modulus, Twiddle};
use crate::ring::trinomial;
use crate::simd::backend::entry;
use crate::simd::{Factor, Modulo, Row, Shuffle, pass};

static FIRST: Prime = Prime::new(7681);
static SECOND: Prime = Prime::new(10753);

/// The scratch rows that either product needs: a convolution's, and the second residue.
pub(crate) const fn scratch_rows(p: usize) -> usize {
    convolution::scratch_rows(p) + trinomial::rows(p)
}

/// The constants that take two residues to one modulo `q`.
pub(crate) struct Lift {
    p: usize,
    modulus: Modulus,
    /// `1/7681` modulo 10753.
    over_first: Twiddle,
    /// 7681 modulo `q`.
    times_first: Twiddle,
}

impl Lift {
    pub(crate) const fn new(p: usize, q: i16) -> Self {
        let (first, second, modulus) = (FIRST.modulus.q, &SECOND.modulus, Modulus::new(q));
        Self {
            p,
            modulus,
            over_first: second.twiddle(second.pow(first, -1)),
            times_first: modulus.twiddle(first),
        }
    }
}

entry!(narrow mul_on = mul(lift: &Lift, operands: [&[Row]; 2], scratch: &mut [Row], product: &mut [Row]));
entry!(narrow mul_small_on = mul_small(
    p: usize, operands: [&[Row]; 2], scratch: &mut [Row], product: &mut [Row]
));

/// Multiplies a centred operand by a small one in R/q. The product is centred.
pub(crate) fn mul<S: Shuffle>(
    s: S,
    lift: &Lift,
    operands: [&[Row<S::Lane>]; 2],
    scratch: &mut [Row<S::Lane>],
    product: &mut [Row<S::Lane>],
) {
    let (residues, scratch) = scratch.split_at_mut(product.len());
    convolution::mul(s, &FIRST, lift.p, operands, scratch, product);
    convolution::mul(s, &SECOND, lift.p, operands, scratch, residues);
    pass!(s, {
        let (second, m) = (
            Modulo::new(s, &SECOND.modulus),
            Modulo::new(s, &lift.modulus),
        );
        let over_first = Factor::splat(s, &lift.over_first);
        let times_first = Factor::splat(s, &lift.times_first);
        for (row, residue) in product.iter_mut().zip(residues) {
            let (u, v) = (s.load(row), s.load(residue));
            let t = s.reduce(s.mul_mod(s.sub(v, u), over_first, second), second);
            s.store(row, s.reduce(s.add(u, s.mul_mod(t, times_first, m)), m));
        }
    });
}

/// Multiplies in R/3. The operands and the product are small.
pub(crate) fn mul_small<S: Shuffle>(
    s: S,
    p: usize,
    operands: [&[Row<S::Lane>]; 2],
    scratch: &mut [Row<S::Lane>],
    product: &mut [Row<S::Lane>],
) {
    convolution::mul(s, &FIRST, p, operands, scratch, product);
    pass!(s, {
        for row in product {
            s.store(row, s.reduce_mod_3(s.load(row)));
        }
    });
}
