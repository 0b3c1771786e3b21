//! The codecs and samplers against the specification's own words, in scratch space that is dirty.

use std::panic::{AssertUnwindSafe, catch_unwind};

use chacha20::ChaCha12Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use sntrup_arith::internal::{Arithmetic, Element, Layout, Rows, zeros};
use sntrup_arith::{Backend, R3, Ring, Ring761, Rq};

const ROUNDS: usize = 60;

/// `len` values: all equal to one of `edges`, or drawn from them, or made by `any`.
fn draw<T: Copy>(rng: &mut ChaCha12Rng, len: usize, edges: &[T], any: impl Fn(u32) -> T) -> Vec<T> {
    let (style, fixed) = (rng.next_u32() % 4, rng.next_u32());
    let edge = |choice: u32| edges[choice as usize % edges.len()];
    let mut one = || match style {
        0 => edge(fixed),
        1 => edge(rng.next_u32()),
        _ => any(rng.next_u32()),
    };
    (0..len).map(|_| one()).collect()
}

fn dirty<S: Rows>(rng: &mut ChaCha12Rng) -> S {
    let mut scratch = zeros::<S>();
    rng.fill_bytes(bytemuck::cast_slice_mut(scratch.rows_mut()));
    scratch
}

/// Gives `bytes` to a sampler, which must not show what its scratch space held.
fn replay(bytes: &[u8]) -> impl FnOnce(&mut [u8]) -> Result<(), ()> {
    move |out| {
        assert!(out.iter().all(|&byte| byte == 0));
        out.copy_from_slice(bytes);
        Ok(())
    }
}

/// Sheds low bytes of `value` while `bound` is at least `limit`.
fn shed((mut value, mut bound): (u32, u32), limit: u32, out: &mut Vec<u8>) -> (u32, u32) {
    while bound >= limit {
        out.push(value as u8);
        (value, bound) = (value / 256, bound.div_ceil(256));
    }
    (value, bound)
}

fn naive_encode(mut digits: Vec<(u32, u32)>) -> Vec<u8> {
    let mut out = Vec::new();
    while digits.len() > 1 {
        let join = |pair: &[(u32, u32)]| match *pair {
            [(a, m), (b, n)] => shed((a + m * b, m * n), 16384, &mut out),
            _ => pair[0],
        };
        digits = digits.chunks(2).map(join).collect();
    }
    shed(digits[0], 2, &mut out);
    out
}

fn naive_decode(mut bytes: &[u8], bounds: &[u32]) -> Vec<u32> {
    let value = |bytes: &[u8], above| bytes.iter().rfold(above, |v, &b| 256 * v + u32::from(b));
    if let [bound] = bounds {
        return vec![value(bytes, 0) % bound];
    }
    let (mut next, mut written) = (Vec::new(), Vec::new());
    for pair in bounds.chunks(2) {
        let mut own = Vec::new();
        next.push(shed((0, pair.iter().product()), 16384, &mut own).1);
        written.push(bytes.split_off(..own.len()).unwrap());
    }
    let mut digits = Vec::new();
    for ((pair, own), above) in bounds
        .chunks(2)
        .zip(written)
        .zip(naive_decode(bytes, &next))
    {
        let v = value(own, above);
        digits.push(v % pair[0]);
        digits.extend(pair.get(1).map(|n| v / pair[0] % n));
    }
    digits
}

fn check_radix<R: Ring>(backend: Backend, rng: &mut ChaCha12Rng) {
    let scratch = &mut dirty::<R::LightRows>(rng);
    let ring = &mut Arithmetic::<R>::new(backend, scratch);
    let half = R::Q / 2;
    for step in [1, 3] {
        let bound = (R::Q as u32).div_ceil(step as u32);
        let edges = [-half, 1 - half, 2 - half, 0, half - 1, half];
        let coefficients = draw(rng, R::P, &edges, |n| (n % R::Q as u32) as i16 - half);
        let digit = |c: &i16| (((c + half + step / 2) / step) as u32, bound);
        let expected = naive_encode(coefficients.iter().map(digit).collect());
        let mut poly = Rq::from_coefficients(&coefficients).unwrap();
        let mut encoded = vec![0; expected.len()];
        match step {
            1 => ring.encode(&poly, &mut encoded),
            _ => ring.encode_rounded(&poly, &mut encoded),
        }
        assert_eq!(encoded, expected);

        for bytes in [encoded, draw(rng, expected.len(), &[0, 0xff], |n| n as u8)] {
            let digits = naive_decode(&bytes, &vec![bound; R::P]);
            let expected: Vec<_> = digits.iter().map(|&d| step * d as i16 - half).collect();
            match step {
                1 => ring.decode(&bytes, &mut poly),
                _ => ring.decode_rounded(&bytes, &mut poly),
            };
            assert_eq!(
                poly.storage().rows(),
                Rq::<R>::from_coefficients(&expected)
                    .unwrap()
                    .storage()
                    .rows()
            );
        }
    }
}

fn naive_pack(coefficients: &[i16]) -> Vec<u8> {
    let byte = |four: &[i16]| four.iter().rfold(0, |byte, c| 4 * byte + (c + 1) as u8);
    coefficients.chunks(4).map(byte).collect()
}

fn check_samplers<R: Ring>(backend: Backend, rng: &mut ChaCha12Rng) {
    let scratch = &mut dirty::<R::ProductRows>(rng);
    let ring = &mut Arithmetic::<R>::new(backend, scratch);
    let third = (1 << 30) / 3;
    let edges = [
        0,
        3,
        third,
        third + 1,
        2 * third,
        2 * third + 1,
        !0 >> 1,
        1 << 31,
        !1,
        !0,
    ];
    let mut words = draw(rng, R::P, &edges, |n| n);
    let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    let (mut small, mut packed) = (R3::<R>::zero(), vec![0; R::P.div_ceil(4)]);

    let expected: Vec<_> = words
        .iter()
        .map(|u| (3 * (u % (1 << 30)) / (1 << 30)) as i16 - 1)
        .collect();
    ring.sample_small(replay(&bytes), &mut small).unwrap();
    assert_eq!(
        small.storage().rows(),
        R3::<R>::from_coefficients(&expected)
            .unwrap()
            .storage()
            .rows()
    );
    ring.pack(&small, &mut packed);
    assert_eq!(packed, naive_pack(&expected));

    let weight = rng.next_u32() as usize % R::P;
    for (i, word) in words.iter_mut().enumerate() {
        *word = if i < weight {
            *word & !1
        } else {
            (*word & !3) | 1
        };
    }
    words.sort_unstable();
    let expected: Vec<_> = words.iter().map(|word| (word % 4) as i16 - 1).collect();
    ring.sample_short(replay(&bytes), weight, &mut packed)
        .unwrap();
    assert_eq!(packed, naive_pack(&expected));
    ring.unpack(&packed, &mut small);
    assert_eq!(
        small.storage().rows(),
        R3::<R>::from_coefficients(&expected)
            .unwrap()
            .storage()
            .rows()
    );
    assert_eq!(ring.weight(&small), weight as i16);
}

for_each_ring!(mixed_radix, samplers_and_packing);

fn mixed_radix<R: Ring>() {
    on_every_back_end(check_radix::<R>);
}

fn samplers_and_packing<R: Ring>() {
    on_every_back_end(check_samplers::<R>);
}

fn on_every_back_end(check: fn(Backend, &mut ChaCha12Rng)) {
    let rng = &mut ChaCha12Rng::seed_from_u64(761);
    for backend in Backend::with_twin() {
        for _ in 0..ROUNDS {
            check(backend, rng);
        }
    }
}

#[test]
#[cfg_attr(not(panic = "unwind"), ignore = "this target cannot catch a panic")]
fn a_slice_of_the_wrong_length_panics() {
    type Step = fn(&mut Arithmetic<Ring761>, &mut [u8]);
    let steps: [(usize, Step); 7] = [
        (191, |ring, bytes| ring.pack(&R3::zero(), bytes)),
        (191, |ring, bytes| _ = ring.unpack(bytes, &mut R3::zero())),
        (191, |ring, bytes| {
            _ = ring.sample_short(|_| Ok::<_, ()>(()), 1, bytes)
        }),
        (1158, |ring, bytes| ring.encode(&Rq::zero(), bytes)),
        (1158, |ring, bytes| _ = ring.decode(bytes, &mut Rq::zero())),
        (1007, |ring, bytes| ring.encode_rounded(&Rq::zero(), bytes)),
        (1007, |ring, bytes| {
            _ = ring.decode_rounded(bytes, &mut Rq::zero())
        }),
    ];
    let mut scratch = zeros::<<Ring761 as Layout>::ProductRows>();
    let ring = &mut Arithmetic::new(Backend::detect(), &mut scratch);
    for (right, step) in steps {
        step(ring, &mut vec![0; right]);
        for wrong in [0, right - 1, right + 1] {
            let panic =
                catch_unwind(AssertUnwindSafe(|| step(ring, &mut vec![0; wrong]))).unwrap_err();
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            let message = formatted.or(panic.downcast_ref().copied()).unwrap();
            assert!(
                message.contains("the wrong length"),
                "{wrong} for {right}: {message}"
            );
        }
    }
}
