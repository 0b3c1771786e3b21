//! Ties the proof to the machine: each back end's primitives against the interval model.

use core::array::from_fn;
use std::vec;
use std::vec::Vec;

use super::parameters;
use crate::Backend;
use crate::ring::modulus::Modulus;
use crate::simd::backend::dispatch;
use crate::simd::{
    Factor, Interval, Lanes, Longs, Modulo, OneRow, Range, Row, RowWise, Scalar, Twice, Words,
};

/// Second operands: the limits, the kernels' constants, and values with both bytes in use.
const OTHERS: [i16; 19] = [
    -32767, -16384, -7879, -2295, -257, -2, -1, 0, 1, 2, 3, 16, 255, 4591, 10923, 16383, 21845,
    29235, 32767,
];

/// Every 16-bit value once, with unlike values in neighbouring lanes.
fn every_value() -> impl Iterator<Item = Row> {
    (0..4096).map(|row| from_fn(|lane| ((16 * row + lane) * 40503) as i16))
}

fn moduli() -> impl Iterator<Item = i16> {
    parameters()
        .map(|(_, q)| q)
        .into_iter()
        .chain([7681, 10753])
}

fn stored_rows<S: RowWise>(s: S, vector: S::Vector) -> Vec<Row<S::Lane>> {
    let mut rows = vec![[0.into(); 16]; S::ROWS];
    s.write(&mut rows, vector);
    rows
}

/// The last row of a vector.
fn stored<S: RowWise>(s: S, vector: S::Vector) -> Row<S::Lane> {
    stored_rows(s, vector)[S::ROWS - 1]
}

/// The rows of the results of the primitives that the model follows exactly, on operands that they
/// accept. Each row has other operands.
fn exact_results<S: RowWise>(s: S, a: Row, b: Row) -> Vec<Vec<Row<S::Lane>>> {
    let reversed = |row: Row| from_fn(|i| row[15 - i]);
    let scaled = |row: Row, bits: u32| {
        s.read_constant(&[row, reversed(row)].map(|row| row.map(|lane| lane >> bits)))
    };
    let memory = [a, b, reversed(a)].map(|row| row.map(|lane| S::Lane::from(lane >> 2)));
    let windows = [&[memory[0], memory[1]], &[memory[1], memory[2]]];
    let (x, y) = (scaled(a, 0), scaled(b, 0));
    let mask = s.greater(x, y);
    let sums = s.weigh(s.pair_up(x, y), s.constant_weights(&[b[0] >> 2, b[1] >> 2]));
    let more = s.weigh_onto(
        sums,
        s.pair_up(y, x),
        s.load_weights(&[memory[0][2], memory[0][3]]),
    );
    let (weights, pairs) = (
        [&memory[2], &memory[0]],
        s.window_pairs(windows, b[0] as usize % 16),
    );
    let by_row = s.weigh_rows::<7>(
        Some(s.weigh_rows::<2>(None, pairs, weights)),
        pairs,
        weights,
    );
    let woven = s.read_woven(windows);
    let mut apart = [memory[2]; 5];
    s.write_woven(&mut apart, 3, [woven[1], s.swap_woven_pairs(woven[0])]);
    let vectors = [
        s.add(scaled(a, 1), scaled(b, 1)),
        s.sub(scaled(a, 1), scaled(b, 1)),
        s.mul(scaled(a, 8), scaled(b, 8)),
        s.sub_multiple(scaled(a, 2), scaled(a, 8), scaled(b, 8)),
        s.abs(s.constant(&a.map(|lane| lane.max(-32767)))),
        s.mul_high(x, y),
        s.mul_round(x, y),
        s.equal(x, y),
        mask,
        s.clear(mask, x),
        s.select(mask, x, y),
        s.splat(a[0]),
        s.splat_pair(&[a[0], a[1]]),
        s.unweave(s.splat_woven(&[[a[0]; 2], [a[1]; 2]])),
        s.unweave(woven[0]),
        s.unweave(woven[1]),
        s.swap_pairs(x),
        s.read(&memory),
        s.read_each([&apart[0], &apart[3]]),
        s.read_each([&apart[1], &apart[4]]),
        s.split_sums(s.add_sums(sums, more))[1],
        s.unweave(s.split_sums(by_row)[1]),
        s.split_sums(s.zero_sums())[1],
    ];
    let mut results = Vec::from(vectors.map(|vector| stored_rows(s, vector)));

    let s = s.narrow();
    let x = s.constant(&a);
    let moved = [
        s.broadcast_first(x),
        s.shift_down(x),
        s.shift_in(x, s.constant(&b)),
        s.part_halves(x)[0],
        s.part_halves(x)[1],
        s.select(s.greater(x, s.splat(0)), x, s.splat(7)),
    ];
    results.extend(moved.map(|vector| stored_rows(s, vector)));
    results
}

/// Or the tests here would pass without it.
#[test]
#[cfg(target_arch = "wasm32")]
fn simd128_is_the_default() {
    assert_eq!(Backend::detect().name(), "simd128");
}

#[test]
fn lane_primitives_match_the_model_for_every_first_operand() {
    for turn in 0..OTHERS.len() {
        let b = from_fn(|lane| OTHERS[(turn + lane) % OTHERS.len()]);
        for a in every_value() {
            let model = exact_results(Twice(Interval), a, b);
            for backend in Backend::with_twin() {
                let found = dispatch!(backend, |s| exact_results(s, a, b));
                for (i, (found, model)) in found.iter().zip(&model).enumerate() {
                    for (found, model) in found.iter().zip(model) {
                        assert_eq!(
                            found.map(Range::from),
                            *model,
                            "{backend}, result {i}, {a:?}, {b:?}"
                        );
                    }
                }
            }
        }
    }
}

/// `[reduce, reduce_roughly, reduce_mod_3, is_multiple]`, each on the part of `a` that it accepts.
fn reductions<S: RowWise>(s: S, q: i16, a: Row) -> [Row<S::Lane>; 4] {
    let m = Modulo::new(s, &Modulus::new(q));
    let vectors = [
        s.reduce(s.constant(&a), m),
        s.reduce_roughly(s.constant(&a), m),
        s.reduce_mod_3(s.constant(&a.map(|a| a >> 1))),
        s.is_multiple(s.constant(&a.map(|a| a % (2 * q))), m),
    ];
    vectors.map(|vector| stored(s, vector))
}

#[test]
fn barrett_reductions_are_right_over_their_whole_range() {
    for q in moduli() {
        let modulus = Modulus::new(q);
        let m = Modulo::new(Interval, &modulus);
        let rough = Interval.reduce_roughly([Range::ANY; 16], m)[0];
        let mut rough_seen = Range::from(0);
        for a in every_value() {
            let model = reductions(Interval, q, a);
            for backend in Backend::with_twin() {
                let found = dispatch!(backend, |s| reductions(s, q, a));
                for (i, a) in a.into_iter().enumerate() {
                    let [exact, roughly, mod_3, multiple] = found.map(|row| row[i]);
                    assert_eq!(exact, modulus.centre(a.into()), "{backend}: {a} mod {q}");
                    assert_eq!(
                        modulus.centre(roughly.into()),
                        exact,
                        "{backend}: {a} mod {q}"
                    );
                    assert_eq!(mod_3, ((a >> 1) + 1).rem_euclid(3) - 1, "{backend}: {a}");
                    assert_eq!(multiple, -i16::from(a % q == 0), "{backend}: {a} mod {q}");
                    assert!((0..4).all(|k| model[k][i].contains(found[k][i].into())));
                    rough_seen = rough_seen.union(roughly.into());
                }
            }
        }
        assert_eq!(rough, rough_seen, "the model of a whole range, for {q}");
    }
}

/// `a·b / 2¹⁶` by multiplication, and `(a·b + a'·b') / 2¹⁶` for each pair by a wide sum.
fn montgomery<S: RowWise>(s: S, q: i16, a: Row, b: i16) -> [Row<S::Lane>; 2] {
    let (m, a) = (Modulo::new(s, &Modulus::new(q)), s.constant(&a));
    let sums = s.weigh(
        s.pair_up(a, s.swap_pairs(a)),
        s.constant_weights(&[b >> 1; 2]),
    );
    let product = s.mul_mod(a, Factor::new(s, s.splat(b), m), m);
    [stored(s, product), stored(s, s.reduce_sums(sums, m))]
}

#[test]
fn montgomery_reductions_are_right_for_every_first_operand() {
    for q in moduli() {
        let modulus = Modulus::new(q);
        for (a, b) in every_value().flat_map(|a| OTHERS.map(|b| (a, b))) {
            let model = montgomery(Interval, q, a, b);
            for backend in Backend::with_twin() {
                let found = dispatch!(backend, |s| montgomery(s, q, a, b));
                for i in 0..16 {
                    let pair = i32::from(a[i]) + i32::from(a[i ^ 1]);
                    let exact = [i32::from(a[i]) * i32::from(b), pair * i32::from(b >> 1)];
                    for k in 0..2 {
                        assert_eq!(modulus.montgomery(found[k][i]), modulus.centre(exact[k]));
                        assert!(model[k][i].contains(found[k][i].into()), "{backend}, {q}");
                    }
                }
            }
        }
    }
}

/// NEON's multiplications saturate on this one pair of operands, so no kernel may reach it.
#[test]
#[should_panic = "overflows 31 bits"]
fn the_proof_catches_a_product_that_would_saturate() {
    let m = Modulo::new(Interval, &Modulus::new(4591));
    let any = [Range::ANY; 16];
    Interval.mul_mod(any, Factor::new(Interval, any, m), m);
}

fn check_words<S: Words<N>, const N: usize>(s: S, a: [u32; 16], b: [u32; 16]) {
    let [a, b] = [a, b].map(|words| from_fn::<_, N, _>(|i| words[i]));
    let is = |vector, expected: &dyn Fn(usize) -> u32| {
        let mut words = [0; N];
        s.store32(&mut words, vector);
        assert_eq!(words, from_fn(expected), "{a:x?}, {b:x?}");
    };
    let (x, y, counts) = (s.load32(&a), s.load32(&b), s.load32(&b.map(|b| b % 32)));
    is(s.add32(x, y), &|i| a[i].wrapping_add(b[i]));
    let (mut smaller, mut larger) = (x, y);
    s.order32(&mut smaller, &mut larger);
    is(smaller, &|i| a[i].min(b[i]));
    is(larger, &|i| a[i].max(b[i]));
    is(s.splat32(a[0]), &|_| a[0]);
    let mut by_parts = x;
    for part in 0..S::PARTS {
        s.set_part(
            &mut by_parts,
            part,
            s.xor32(s.part(&x, part), s.part(&y, part)),
        );
    }
    is(by_parts, &|i| a[i] ^ b[i]);
    is(s.and32(x, y), &|i| a[i] & b[i]);
    is(s.or32(x, y), &|i| a[i] | b[i]);
    is(s.xor32(x, y), &|i| a[i] ^ b[i]);
    is(s.shift_left32(x, counts), &|i| a[i] << (b[i] % 32));
    is(s.shift_right32(x, counts), &|i| a[i] >> (b[i] % 32));
    is(s.rotate_left32(x, 1 + b[0] % 31), &|i| {
        a[i].rotate_left(1 + b[0] % 31)
    });
    is(s.select32(s.spread_sign32(x), x, y), &|i| {
        if a[i] >= 1 << 31 { a[i] } else { b[i] }
    });
    is(s.blend32::<2>(x, y), &|i| {
        if i & 2 != 0 { a[i] } else { b[i] }
    });
    is(s.permute32(x, &b.map(|b| b % N as u32)), &|i| {
        a[b[i] as usize % N]
    });
}

fn check_longs<S: Longs<N>, const N: usize>(s: S, a: [u32; 16], b: [u32; 16]) {
    let long =
        |words: [u32; 16]| from_fn(|i| (u64::from(words[i]) << 32) | u64::from(words[i + 8]));
    let (count, a, b): (_, [u64; N], _) = (1 + b[0] % 63, long(a), long(b));
    let c = a.map(|a| a.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let is = |vector, expected: &dyn Fn(usize) -> u64| {
        let mut words = [0; N];
        s.store64(&mut words, s.finish64(vector));
        assert_eq!(words, from_fn(expected), "{a:x?}, {b:x?}");
    };
    let (x, y, z) = (s.load64(&a), s.load64(&b), s.load64(&c));
    is(s.add64(x, y), &|i| a[i].wrapping_add(b[i]));
    is(s.sub64(x, y), &|i| a[i].wrapping_sub(b[i]));
    is(s.and64(x, y), &|i| a[i] & b[i]);
    is(s.xor64(x, y), &|i| a[i] ^ b[i]);
    is(s.choose(x, y, z), &|i| (a[i] & b[i]) | (!a[i] & c[i]));
    is(s.majority(x, y, z), &|i| {
        (a[i] & b[i]) | (a[i] & c[i]) | (b[i] & c[i])
    });
    is(s.shift_right64(x, count), &|i| a[i] >> count);
    is(s.rotate_right64(x, count), &|i| a[i].rotate_right(count));
}

#[test]
fn word_primitives_match_scalar_arithmetic_around_every_power_of_two() {
    let near = |bit: u32| [0, 1, u32::MAX].map(|step| (1u32 << bit).wrapping_add(step));
    let edges: Vec<_> = (0..32)
        .flat_map(near)
        .flat_map(|word| [word, !word])
        .collect();
    let vector = |start, step| from_fn(|i| edges[(start + step * i) % edges.len()]);
    for (i, j) in (0..edges.len()).flat_map(|i| (0..edges.len()).map(move |j| (i, j))) {
        let (a, b) = (vector(i, 1), vector(j, 7));
        check_longs(Scalar, a, b);
        for backend in Backend::with_twin() {
            dispatch!(backend, |s| {
                check_words(s, a, b);
                check_longs(s, a, b);
                check_words(s.narrow(), a, b);
                check_longs(s.narrow(), a, b);
            });
        }
    }
}
