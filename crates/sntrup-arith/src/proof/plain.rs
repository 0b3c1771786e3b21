//! The [plain](crate::plain) kernels. They branch on their lengths too much to run on intervals, so
//! each kind of step is bounded here, and each reduction is tried on every input.

use super::each_ring;
use crate::plain::field::{centre, centre_mod_3, raise, reduce, reduce_long};
use crate::plain::inner::TERMS;
use crate::plain::product::block_len;
use crate::ring::modulus::Modulus;
use crate::simd::Range;

/// A sum of `count` products, which must fit 32 bits.
fn products(a: Range, b: Range, count: usize) -> Range {
    a.times(b).times(Range::new(0, count as i64)).fit(32)
}

/// What [`reduce`] can make of `sum`.
fn reduced<const Q: i16>(sum: Range) -> Range {
    sum.over_radix(Q.into()).fit(16)
}

fn check_reductions<const Q: i16>(_: usize) {
    let (m, q) = (Modulus::new(Q), i64::from(Q));
    for a in i16::MIN..=i16::MAX {
        assert_eq!(centre::<Q>(a), m.centre(a.into()));
        assert_eq!(m.centre(raise::<Q>(a).into()), m.montgomery(a));
        // Every low half, under the extreme high halves.
        for high in [Q / 2 - i16::MAX, -1, 0, i16::MAX - Q / 2 - 1] {
            let wide = (i32::from(high) << 16) | i32::from(a.cast_unsigned());
            let found = reduce::<Q>(wide);
            assert_eq!(((i64::from(found) << 16) - i64::from(wide)) % q, 0);
            assert!(reduced::<Q>(Range::new(wide.into(), wide.into())).contains(found.into()));

            let long = i64::from(wide) * 251;
            let found = reduce_long::<Q>(long);
            assert_eq!(((i64::from(found) << 32) - long) % q, 0);
            assert!(i64::from(found.abs()) <= q / 2 + 1 + (long.abs() >> 32));
        }
    }
}

#[test]
fn reductions_are_right_over_their_whole_range() {
    each_ring!(check_reductions);
    for a in -(1 << 13) + 1..1 << 13 {
        assert_eq!(centre_mod_3(a), (a + 1).rem_euclid(3) - 1);
    }
}

fn prove_block<const Q: i16>(p: usize) {
    let centred = Range::within(Q / 2);
    reduced::<Q>(products(centred, centred, block_len(p)))
        .plus(centred)
        .fit(16);
}

#[test]
fn products_cannot_overflow() {
    each_ring!(prove_block);
}

#[test]
#[should_panic = "overflows"]
fn the_proof_catches_a_block_that_is_too_long() {
    prove_block::<7879>(2048);
}

fn prove_inversions<const Q: i16>(p: usize) {
    let (digit, value) = (Range::within(Q / 2), Range::within(Q / 3 * 2));
    // A step of either kind. On SSE2 the sum has the quotient's multiple of q in it too.
    let sum = products(value, value, 3);
    assert!(value.contains(reduced::<Q>(sum)));
    sum.minus(Range::ANY.times(Q.into())).fit(32);

    // Euclid's leading digits are below q, so one that is a multiple of q is zero.
    products(value, digit, TERMS);
    assert!(value.times(digit).high * (p as i64) < 16 << 32);
    let lead = Range::within(Q / 2 + 17);
    assert!(value.contains(lead.union(reduced::<Q>(products(lead, lead, 2)))));

    // A division takes any coefficient, and a power that is at most q.
    let power = Range::within(Q);
    assert!(power.contains(reduced::<Q>(Range::ANY.times(digit))));
    assert!(power.contains(reduced::<Q>(power.times(power))));
    reduced::<Q>(Range::ANY.times(power));
}

#[test]
fn inversions_cannot_overflow() {
    each_ring!(prove_inversions);
}
