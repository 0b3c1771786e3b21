//! Polynomials to test with. Random ones keep sums small, so most of these are not random.

use std::fmt::Debug;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestRunner};

use crate::oracle::term;

/// Checks a property on the same inputs in every run, unless `PROPTEST_RNG_SEED` picks others.
pub fn check<T: Debug>(
    cases: u32,
    inputs: impl Strategy<Value = T> + 'static,
    property: impl Fn(T) -> TestCaseResult,
) {
    // Without their types, the runner is compiled for each `T`, and not for each test of each ring.
    run(cases, inputs.boxed(), &property);
}

fn run<T: Debug>(cases: u32, inputs: BoxedStrategy<T>, property: &dyn Fn(T) -> TestCaseResult) {
    let mut config = Config::with_cases(cases);
    config.failure_persistence = None;
    config.max_shrink_iters = 256;
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(761);
    }
    if let Err(failure) = TestRunner::new(config).run(&inputs, property) {
        panic!("{failure}");
    }
}

/// Checks a property on all the [`extremes`], and then on `cases` of any [`polynomial`].
pub fn check_polynomials(
    cases: u32,
    p: usize,
    limit: i16,
    property: impl Fn(Vec<i16>) -> TestCaseResult,
) {
    for extreme in extremes(p, limit) {
        check(1, Just(extreme), &property);
    }
    check(cases, polynomial(p, limit), property);
}

/// Zero, the lowest and highest terms, and the constant and alternating patterns of `±limit`.
pub fn extremes(p: usize, limit: i16) -> Vec<Vec<i16>> {
    let alternating = |first: i16| (0..p).map(|i| [first, -first][i % 2]).collect();
    vec![
        vec![0; p],
        term(p, 1, 0),
        term(p, -limit, p - 1),
        vec![limit; p],
        vec![-limit; p],
        alternating(limit),
        alternating(-limit),
    ]
}

/// Polynomials of `p` coefficients from `−limit` to `limit`.
pub fn polynomial(p: usize, limit: i16) -> impl Strategy<Value = Vec<i16>> {
    let any = -limit..=limit;
    let extreme = select(vec![-limit, limit]);
    let notable = prop_oneof![Just(0), extreme.clone(), any.clone()];
    prop_oneof![
        4 => vec(any.clone(), p),
        2 => vec(extreme.clone(), p),
        1 => select(extremes(p, limit)),
        1 => (any, 0..p).prop_map(move |(c, degree)| term(p, c, degree)),
        // Long runs of one value.
        2 => vec((notable, 1..p / 2), 1..8).prop_map(move |runs| {
            let run = |&(value, length)| std::iter::repeat_n(value, length);
            runs.iter().flat_map(run).cycle().take(p).collect()
        }),
        // Square waves, which pile up in one output of a radix-2 transform.
        2 => (extreme, 0..2048usize).prop_map(move |(c, bits)| {
            (0..p).map(|i| [c, -c][(i & bits).count_ones() as usize % 2]).collect()
        }),
    ]
}
