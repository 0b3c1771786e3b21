//! The bounds of the plain loops, which branch too much for intervals to run them whole.

use super::plain::{TERMS, cancel};
use crate::proof::RINGS;
use crate::simd::{Interval, Range};

#[test]
fn plain_steps_cannot_overflow() {
    for plan in RINGS.map(|tables| &tables.plan) {
        let q = i64::from(plan.modulus.q);
        let within = |limit: i64| Range::new(-limit, limit);
        let (cofactor, term, lead) = (within(8 * q / 7), within(5 * q / 8), within(q / 2 + 32));

        let part = cofactor.times(term).times(within(TERMS as i64)).fit(32);
        let total = part.times(within((plan.p + 1).div_ceil(TERMS) as i64));
        let modulus = plan.modulus.q.into();
        assert!(lead.contains(total.over_radix(modulus).over_radix(modulus)));

        let (mut r, v) = ([[cofactor; 16]; 2], [[cofactor; 16]; 4]);
        cancel(Interval, &plan.modulus, (lead, &mut r), (lead, &v), 17);
        assert!(r.as_flattened().iter().all(|lane| cofactor.contains(*lane)));
    }
}
