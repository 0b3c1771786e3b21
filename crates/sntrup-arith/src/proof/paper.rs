//! The [`schonhage`] and [`ntt`] kernels. The proof of the byte kernels is beside them.

use super::{assert_canonical, dirty, every, parameters};
use crate::paper::{ntt::product as ntt, schonhage::product as schonhage};
use crate::ring::modulus::Modulus;
use crate::ring::trinomial::{Reduction, rows};
use crate::simd::{Interval, Lanes, Modulo, Range, Row};

/// Shows that `mul` takes all elements modulo `a_modulus` and `b_modulus` to elements modulo
/// `a_modulus`, with centred coefficients.
fn prove(
    p: usize,
    [a_modulus, b_modulus]: [i16; 2],
    mul: impl Fn(&mut [Row<Range>], &[Row<Range>], &[Row<Range>]),
) {
    let mut product = dirty(rows(p));
    mul(
        &mut product,
        &every(p, a_modulus / 2),
        &every(p, b_modulus / 2),
    );
    assert_canonical(&product, p, a_modulus / 2);
}

#[test]
fn schonhage_cannot_overflow() {
    for (p, q) in parameters() {
        let shape = schonhage::Shape::new(p, q);
        prove(p, [q, q], |product, a, b| {
            let scratch = &mut dirty(schonhage::scratch_rows(p));
            schonhage::mul(Interval, &shape, [a, b], scratch, Reduction::ModQ, product)
        });
    }
}

#[test]
#[should_panic = "overflows 16 bits"]
fn schonhage_needs_a_modulus_below_2_to_the_13() {
    let (p, q) = (761, 8209);
    let shape = schonhage::Shape::new(p, q);
    prove(p, [q, q], |product, a, b| {
        let scratch = &mut dirty(schonhage::scratch_rows(p));
        schonhage::mul(Interval, &shape, [a, b], scratch, Reduction::ModQ, product)
    });
}

#[test]
fn ntt_cannot_overflow() {
    for (p, q) in parameters() {
        let lift = ntt::Lift::new(p, q);
        prove(p, [q, 3], |product, a, b| {
            ntt::mul(
                Interval,
                &lift,
                [a, b],
                &mut dirty(ntt::scratch_rows(p)),
                product,
            )
        });
    }
}

#[test]
fn small_ntt_cannot_overflow() {
    for (p, _) in parameters() {
        prove(p, [3, 3], |product, a, b| {
            ntt::mul_small(
                Interval,
                p,
                [a, b],
                &mut dirty(ntt::scratch_rows(p)),
                product,
            )
        });
    }
}

/// The residues determine the integer product, and [`Lanes::reduce`] finds the right ones.
#[test]
fn the_ntt_primes_hold_every_product() {
    for prime in [7681, 10753] {
        let m = Modulo::new(Interval, &Modulus::new(prime));
        assert_eq!(
            Interval.reduce([Range::ANY; 16], m)[0],
            Range::within(prime / 2)
        );
    }
    for (p, q) in parameters() {
        assert!(2 * p <= 7681 / 2);
        assert!(p * q as usize <= 7681 * 10753 / 2);
    }
}
