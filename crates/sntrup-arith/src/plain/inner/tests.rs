//! The loops for any CPU, and this target's, against the sums as they are written.

use core::array::from_fn;
use std::vec;
use std::vec::Vec;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::{OVERRUN, TERMS, any};
use crate::proof::each_ring;
use crate::ring::modulus::Modulus;

/// All at one end of the range, at either end, or anywhere in it.
fn draw(rng: &mut TestRng, len: usize, limit: i16) -> Vec<i16> {
    let (style, span) = (rng.next_u32() % 4, 2 * u32::from(limit.cast_unsigned()) + 1);
    let mut one = || match style {
        0 => limit,
        1 => -limit,
        2 => [limit, -limit][rng.next_u32() as usize % 2],
        _ => ((rng.next_u32() % span) as i32 - i32::from(limit)) as i16,
    };
    (0..len).map(|_| one()).collect()
}

fn naive_dot(a: &[i16], b: &[i16]) -> i64 {
    a.iter()
        .zip(b)
        .map(|(a, b)| i64::from(*a) * i64::from(*b))
        .sum()
}

fn check_block<const LEN: usize>(rng: &mut TestRng) {
    let (series, b) = (draw(rng, 2 * LEN, 3939), draw(rng, LEN, 3939));
    let expected: [_; LEN] = from_fn(|n| naive_dot(&series[n..], &b));
    for block in [any::block::<LEN>, super::block::<LEN>] {
        let mut sums = [-1; LEN];
        block(&series, b.first_chunk().unwrap(), &mut sums);
        assert_eq!(sums.map(i64::from), expected);
    }
}

#[test]
fn blocks_are_the_naive_sums() {
    let rng = &mut TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    for _ in 0..100 {
        check_block::<48>(rng);
        check_block::<64>(rng);
        check_block::<80>(rng);
    }
}

fn check_long_loops<const Q: i16>(p: usize) {
    let rng = &mut TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let (m, limit) = (Modulus::new(Q), Q / 3 * 2);
    for len in (1..3 * TERMS).chain([p; 32]) {
        let mut padded = |len| [draw(rng, len, limit), vec![0; OVERRUN - 1]].concat();
        let (a, b) = (padded(len), [padded(len), vec![0]].concat());
        let series = draw(rng, len + OVERRUN, Q / 2);
        let expected = [0, 1].map(|n| naive_dot(&series[n..], &a));
        for two_dots in [any::two_dots, super::two_dots] {
            assert_eq!(two_dots(&series, (&a, len)), expected);
        }

        let factors = *draw(rng, 3, limit).first_chunk().unwrap();
        for combine in [any::combine::<Q>, super::combine::<Q>] {
            let mut found = a.clone();
            combine((&mut found, len), &b, factors);
            for (i, found) in found.into_iter().enumerate() {
                let sum = naive_dot(&factors, &[a[i], b[i], b[i + 1]]);
                assert_eq!(m.montgomery(found), m.centre(sum as i32));
                assert!(found.abs() <= limit);
            }
        }
    }
}

#[test]
fn long_loops_are_the_naive_sums_and_keep_their_bounds() {
    each_ring!(check_long_loops);
}
