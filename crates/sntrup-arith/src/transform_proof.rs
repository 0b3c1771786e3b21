//! Runs the [`schonhage`] and [`ntt`] kernels on ranges, from every input of every ring.

use std::vec::Vec;

use crate::modulus::Modulus;
use crate::simd::{Interval, Lanes, Modulo, Range, Row};
use crate::{Ring, Ring653, Ring761, Ring857, Ring953, Ring1013, Ring1277, ntt, schonhage};

/// Each `p` and `q`.
const RINGS: [(usize, i16); 6] = [
    (Ring653::P, Ring653::Q),
    (Ring761::P, Ring761::Q),
    (Ring857::P, Ring857::Q),
    (Ring953::P, Ring953::Q),
    (Ring1013::P, Ring1013::Q),
    (Ring1277::P, Ring1277::Q),
];

/// Shows that `mul` takes all elements modulo `a_modulus` and `b_modulus` to elements modulo
/// `a_modulus`, with centred coefficients.
fn prove(
    p: usize,
    [a_modulus, b_modulus]: [i16; 2],
    mul: impl Fn(&mut [Row<Range>], &[Row<Range>], &[Row<Range>]),
) {
    let elements = |modulus: i16| -> Vec<Row<Range>> {
        let lane = |i| Range::within(if i < p { modulus / 2 } else { 0 });
        let row = |first| core::array::from_fn(|i| lane(first + i));
        (0..p).step_by(16).map(row).collect()
    };
    let (a, b) = (elements(a_modulus), elements(b_modulus));
    let mut product = std::vec![[Range::ANY; 16]; a.len()];
    mul(&mut product, &a, &b);
    let centred = Range::within(a_modulus / 2);
    for &lane in product.as_flattened() {
        assert!(centred.contains(lane), "p = {p}: {lane:?} is not centred");
    }
}

#[test]
fn schonhage_cannot_overflow() {
    for (p, q) in RINGS {
        let plan = schonhage::Plan::new(p, q);
        prove(p, [q, q], |product, a, b| {
            schonhage::mul_lanes(Interval, &plan, product, a, b)
        });
    }
}

#[test]
#[should_panic = "overflows 16 bits"]
fn schonhage_needs_a_modulus_below_2_to_the_13() {
    let (p, q) = (761, 8209);
    let plan = schonhage::Plan::new(p, q);
    prove(p, [q, q], |product, a, b| {
        schonhage::mul_lanes(Interval, &plan, product, a, b)
    });
}

#[test]
fn ntt_cannot_overflow() {
    for (p, q) in RINGS {
        let plan = ntt::Plan::new(p, q);
        prove(p, [q, 3], |product, a, b| {
            ntt::mul_lanes(Interval, &plan, product, a, b)
        });
    }
}

#[test]
fn small_ntt_cannot_overflow() {
    for (p, _) in RINGS {
        prove(p, [3, 3], |product, a, b| {
            ntt::mul_small_lanes(Interval, p, product, a, b)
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
    for (p, q) in RINGS {
        assert!(2 * p <= 7681 / 2);
        assert!(p * q as usize <= 7681 * 10753 / 2);
    }
}
