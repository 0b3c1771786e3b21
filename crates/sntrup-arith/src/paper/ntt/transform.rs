//! The layers of a transform of size 512, and their twiddle factors.
//!
//! A butterfly takes a residue modulo `y²ⁿ − w²` to those modulo `yⁿ − w` and `yⁿ + w`. The five
//! *outer* layers split 32 blocks apart. Each *group* of sixteen blocks is then transposed, so that
//! a block has a lane to itself, and four *inner* layers follow with a different `w` in each lane.
//!
//! Bounds are for the larger prime. A centred lane is at most 5376 in size, and multiplying `a` by
//! a twiddle factor gives at most `5377 + |a|/12`.

use crate::ring::modulus::{Modulus, Twiddle};
use crate::simd::{Factor, Modulo, OneRow, Row, pass};

/// A polynomial of `512K` coefficients.
pub(super) type Blocks<L, const K: usize> = [[Row<L>; K]; 32];

/// A prime with roots of unity of order 512.
pub(super) struct Prime {
    pub(super) modulus: Modulus,
    pub(super) forward: Roots,
    pub(super) inverse: Roots,
    /// `2¹⁶/512`, which cancels one Montgomery reduction and the inverse transform's factor.
    pub(super) scale: Twiddle,
}

/// The factors `w` in Montgomery form. Entry `2ˡ + i` is for node `i` of a table's layer `l`.
pub(super) struct Roots {
    pub(super) outer: [Row; 32],
    pub(super) inner: [[Row; 16]; 2],
}

impl Prime {
    pub(super) const fn new(prime: i16) -> Self {
        assert!(prime % 512 == 1);
        let modulus = Modulus::new(prime);
        let root = modulus.pow(modulus.generator(), prime as i32 / 512);
        Self {
            modulus,
            forward: Roots::new(&modulus, root),
            inverse: Roots::new(&modulus, modulus.pow(root, -1)),
            scale: modulus.twiddle(1 << (16 - 9)),
        }
    }
}

impl Roots {
    const fn new(modulus: &Modulus, root: i16) -> Self {
        // In any layer, node j has w = root^(j with its bits reversed), and children 2j and 2j + 1.
        let mut w = [0; 256];
        let mut j = 0;
        while j < 256 {
            w[j] = modulus.montgomery(modulus.pow(root, (j as u8).reverse_bits() as i32));
            j += 1;
        }

        let (mut outer, mut inner) = ([[0; 16]; 32], [[[0; 16]; 16]; 2]);
        let mut entry = 1usize;
        while entry < 32 {
            let layer = entry.ilog2();
            let node = entry - (1 << layer);
            outer[entry] = [w[node]; 16];
            let mut block = 0;
            while entry < 16 && block < 32 {
                inner[block / 16][entry][block % 16] = w[(block << layer) + node];
                block += 1;
            }
            entry += 1;
        }
        Self { outer, inner }
    }
}

/// Applies the outer layers (`N` = 32) or the inner ones (`N` = 16).
///
/// Each layer adds one product to a lane, so only the operand that is not multiplied is ever
/// reduced: in layers 4 and 7, counting from 0. Centred lanes grow to 32000 before the first of
/// those, and end below 19500.
pub(super) fn forward<S: OneRow, const K: usize, const N: usize>(
    s: S,
    blocks: &mut [[Row<S::Lane>; K]; N],
    roots: &[Row; N],
    modulus: &Modulus,
) {
    pass!(s, {
        let m = Modulo::new(s, modulus);
        for layer in 0..N.ilog2() {
            let reduce = matches!(first_layer(N) + layer, 4 | 7);
            let half = N >> (layer + 1);
            for node in 0..1 << layer {
                let w = Factor::new(s, s.constant(&roots[(1 << layer) + node]), m);
                let (lower, upper) = blocks[2 * half * node..].split_at_mut(half);
                for (lower, upper) in lower.iter_mut().zip(upper) {
                    for i in 0..K {
                        let (a, b) = (s.load(&lower[i]), s.mul_mod(s.load(&upper[i]), w, m));
                        s.bound(&[a], m, |_| 32000.);
                        let a = if reduce { s.reduce(a, m) } else { a };
                        s.store(&mut lower[i], s.add(a, b));
                        s.store(&mut upper[i], s.sub(a, b));
                    }
                }
            }
        }
    });
}

/// Undoes [`forward`], given the inverse roots, but multiplies by `N`.
///
/// Sums are reduced in the even layers. After those, lanes that started centred are below 8000.
pub(super) fn inverse<S: OneRow, const K: usize, const N: usize>(
    s: S,
    blocks: &mut [[Row<S::Lane>; K]; N],
    roots: &[Row; N],
    modulus: &Modulus,
) {
    pass!(s, {
        let m = Modulo::new(s, modulus);
        for layer in (0..N.ilog2()).rev() {
            let reduce = (first_layer(N) + layer) & 1 == 0;
            let half = N >> (layer + 1);
            for node in 0..1 << layer {
                let w = Factor::new(s, s.constant(&roots[(1 << layer) + node]), m);
                let (lower, upper) = blocks[2 * half * node..].split_at_mut(half);
                for (lower, upper) in lower.iter_mut().zip(upper) {
                    for i in 0..K {
                        let (a, b) = (s.load(&lower[i]), s.load(&upper[i]));
                        let sum = s.add(a, b);
                        let sum = if reduce { s.reduce(sum, m) } else { sum };
                        // Held across the portable multiplication, it would lose its vector form.
                        s.store(&mut lower[i], sum);
                        s.store(&mut upper[i], s.mul_mod(s.sub(a, b), w, m));
                        if reduce {
                            s.bound(&[s.load(&lower[i]), s.load(&upper[i])], m, |_| 8000.);
                        }
                    }
                }
            }
        }
    });
}

/// How many of the nine layers come before those that work on this many blocks.
#[inline(always)]
const fn first_layer(blocks: usize) -> u32 {
    if blocks == 32 { 0 } else { 5 }
}
