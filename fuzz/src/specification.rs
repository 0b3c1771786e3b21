//! The specification's hash, samplers and encodings, written for clarity alone.

use sha2::{Digest, Sha512};

/// The hash of a public key, with which its secret key ends.
pub fn key_hash(public_key: &[u8]) -> Vec<u8> {
    Sha512::digest([&[4], public_key].concat())[..32].to_vec()
}

/// The small polynomial that `random` selects.
pub fn sample_small(random: &[u8]) -> Vec<i16> {
    words(random)
        .map(|word| (3 * (word % (1 << 30)) / (1 << 30)) as i16 - 1)
        .collect()
}

/// The small polynomial with `weight` nonzero coefficients that `random` selects.
pub fn sample_short(random: &[u8], weight: usize) -> Vec<i16> {
    let mark = |(i, word)| if i < weight { word & !1 } else { word & !3 | 1 };
    let mut words: Vec<u32> = words(random).enumerate().map(mark).collect();
    words.sort_unstable();
    words.iter().map(|word| (word % 4) as i16 - 1).collect()
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes)
}

/// Packs a small polynomial, four coefficients to a byte.
pub fn pack(small: &[i16]) -> Vec<u8> {
    let byte = |four: &[i16]| four.iter().rfold(0, |byte, c| 4 * byte + (c + 1) as u8);
    small.chunks(4).map(byte).collect()
}

/// The small polynomial of `p` coefficients that packs to these bytes, if there is one.
pub fn unpack(packed: &[u8], p: usize) -> Option<Vec<i16>> {
    let coefficient = |i: usize| i16::from(packed[i / 4] >> (2 * (i % 4)) & 3) - 1;
    let small: Vec<_> = (0..p).map(coefficient).collect();
    (!small.contains(&2) && pack(&small) == packed).then_some(small)
}

/// The mixed-radix encoding of digits, each below its bound.
pub fn encode(digits: &[u32], bounds: &[u32]) -> Vec<u8> {
    let (mut bytes, mut next_digits, mut next_bounds) = (Vec::new(), Vec::new(), Vec::new());
    for (pair, pair_bounds) in digits.chunks(2).zip(bounds.chunks(2)) {
        let value = pair[0] + pair_bounds[0] * pair.get(1).unwrap_or(&0);
        let (written, bound) = shed(pair_bounds, bounds.len());
        bytes.extend(&value.to_le_bytes()[..written]);
        next_digits.push(value >> (8 * written));
        next_bounds.push(bound);
    }
    if digits.len() > 1 {
        bytes.extend(encode(&next_digits, &next_bounds));
    }
    bytes
}

/// The digits that any bytes of the right length stand for.
pub fn decode(mut bytes: &[u8], bounds: &[u32]) -> Vec<u32> {
    let (mut low_bytes, mut next_bounds) = (Vec::new(), Vec::new());
    for pair_bounds in bounds.chunks(2) {
        let (written, bound) = shed(pair_bounds, bounds.len());
        low_bytes.push(bytes.split_off(..written).unwrap());
        next_bounds.push(bound);
    }
    let next_digits = match bounds {
        [_] => vec![0],
        _ => decode(bytes, &next_bounds),
    };
    let mut digits = Vec::new();
    for ((pair_bounds, low), high) in bounds.chunks(2).zip(low_bytes).zip(next_digits) {
        let mut value = low.iter().rfold(high, |v, &byte| 256 * v + u32::from(byte));
        for bound in pair_bounds {
            digits.push(value % bound);
            value /= bound;
        }
    }
    digits
}

/// How many bytes a pair writes in a pass over so many digits, and the bound on what is left.
fn shed(pair_bounds: &[u32], digits: usize) -> (usize, u32) {
    let limit = if digits == 1 { 2 } else { 16384 };
    let (mut written, mut bound) = (0, pair_bounds.iter().product::<u32>());
    while bound >= limit {
        (written, bound) = (written + 1, bound.div_ceil(256));
    }
    (written, bound)
}
