//! Radix-2 transforms whose twiddle factors are rotations.
//!
//! An element is `N` rows, read as a polynomial modulo `x^(16N) + 1`. That is `K` when `N` is 4.
//! Multiplying by a power of `x¹⁶` moves whole rows, so when `N` is 8 each lane is an element of
//! `L` with `z = x¹⁶`, and the same code serves Nussbaumer's transform.
//!
//! A butterfly takes a residue modulo `y²ᵏ − w²` to those modulo `yᵏ − w` and `yᵏ + w`. Each layer
//! at most doubles the lanes, and `8·(q − 1)/2 < 2¹⁵`, so three layers fit between reductions.

use crate::ring::modulus::Modulus;
use crate::simd::{Modulo, Row, Shuffle, pass};

/// Whose roots a transform evaluates at.
#[derive(Clone, Copy)]
pub(super) enum Roots {
    /// Those of `yⁿ − 1`.
    Cyclic = 0,
    /// Those of `yⁿ + 1`.
    Negacyclic = 1,
}

/// One factor `y²ᵏ − w²` in a transform. The butterflies of a node split it in two.
struct Node {
    layer: u32,
    /// The first of its `2k` elements.
    start: usize,
    k: usize,
    /// The power of `x` that is `w`.
    exponent: usize,
}

impl Node {
    /// Node `number` of a transform of `size` elements. The top is 1, and `j` splits into `2j`
    /// and `2j + 1`.
    #[inline(always)]
    fn new<const N: usize>(roots: Roots, size: usize, number: usize) -> Self {
        let layer = number.ilog2();
        let (index, k) = (number - (1 << layer), size >> (layer + 1));
        // Count the factors of a layer from those of yⁿ − 1 on through those of yⁿ + 1. Reversing
        // the bits of that count gives w as a fraction of the half turn x^(16N) = −1.
        let count = ((roots as usize) << layer) + index;
        Self {
            layer,
            start: 2 * k * index,
            k,
            exponent: (usize::from((count as u8).reverse_bits()) * 16 * N) >> 8,
        }
    }
}

/// Evaluates a polynomial of 8 to 64 centred elements at the `roots`. The values are centred.
pub(super) fn forward<S: Shuffle, const N: usize>(
    s: S,
    elements: &mut [[Row<S::Lane>; N]],
    roots: Roots,
    modulus: &Modulus,
) {
    pass!(s, {
        let m = Modulo::new(s, modulus);
        for number in 1..elements.len() {
            split_node(s, elements, roots, number, m);
        }
    });
}

/// Undoes [`forward`] on centred values, but multiplies by their number.
///
/// The lanes are centred after three layers, and double in each of the rest.
pub(super) fn inverse<S: Shuffle, const N: usize>(
    s: S,
    elements: &mut [[Row<S::Lane>; N]],
    roots: Roots,
    modulus: &Modulus,
) {
    pass!(s, {
        let m = Modulo::new(s, modulus);
        for number in (1..elements.len()).rev() {
            join_node(s, elements, roots, number, m);
        }
    });
}

/// The step of [`forward`] for one node. With constant arguments, moving rows costs nothing.
#[inline(always)]
pub(super) fn split_node<S: Shuffle, const N: usize>(
    s: S,
    elements: &mut [[Row<S::Lane>; N]],
    roots: Roots,
    number: usize,
    m: Modulo<S>,
) {
    let node = Node::new::<N>(roots, elements.len(), number);
    let reduce = node.layer == 2 || node.k == 1;
    let (lower, upper) = elements[node.start..][..2 * node.k].split_at_mut(node.k);
    for (a, b) in lower.iter_mut().zip(upper) {
        let rotated = times_power_of_x(s, b, node.exponent);
        for i in 0..N {
            let [sum, difference] = butterfly(s, s.load(&a[i]), rotated[i], reduce, m);
            s.store(&mut a[i], sum);
            s.store(&mut b[i], difference);
        }
    }
}

/// The step of [`inverse`] for one node.
#[inline(always)]
pub(super) fn join_node<S: Shuffle, const N: usize>(
    s: S,
    elements: &mut [[Row<S::Lane>; N]],
    roots: Roots,
    number: usize,
    m: Modulo<S>,
) {
    let node = Node::new::<N>(roots, elements.len(), number);
    let reduce = node.k == 4;
    let (lower, upper) = elements[node.start..][..2 * node.k].split_at_mut(node.k);
    for (a, b) in lower.iter_mut().zip(upper) {
        for i in 0..N {
            let [sum, difference] = butterfly(s, s.load(&a[i]), s.load(&b[i]), reduce, m);
            s.store(&mut a[i], sum);
            s.store(&mut b[i], difference);
        }
        let rotated = times_power_of_x(s, b, 32 * N - node.exponent);
        for i in 0..N {
            s.store(&mut b[i], rotated[i]);
        }
    }
}

#[inline(always)]
fn butterfly<S: Shuffle>(
    s: S,
    a: S::Vector,
    b: S::Vector,
    reduce: bool,
    m: Modulo<S>,
) -> [S::Vector; 2] {
    let (sum, difference) = (s.add(a, b), s.sub(a, b));
    if reduce {
        [s.reduce(sum, m), s.reduce(difference, m)]
    } else {
        [sum, difference]
    }
}

/// Multiplies by `x` to a public power of at most `32N`.
///
/// The coefficients of `a, −a, a, −a, …` repeat with the order of `x`, and the product is the run
/// of them that starts `exponent` places before a period.
#[inline(always)]
pub(super) fn times_power_of_x<S: Shuffle, const N: usize>(
    s: S,
    a: &[Row<S::Lane>; N],
    exponent: usize,
) -> [S::Vector; N] {
    let start = 32 * N - exponent;
    let (first_row, first_lane) = (start >> 4, start & 15);
    let mut rows = [s.splat(0); N];
    for (i, row) in rows.iter_mut().enumerate() {
        *row = periodic_row(s, a, first_row + i);
    }
    if first_lane != 0 {
        let after_last = s.sub(s.splat(0), rows[0]);
        for i in 0..N {
            let next = if i + 1 < N { rows[i + 1] } else { after_last };
            rows[i] = s.slide(rows[i], next, first_lane);
        }
    }
    rows
}

/// Row `i` of `a, −a, a, −a, …`.
#[inline(always)]
fn periodic_row<S: Shuffle, const N: usize>(s: S, a: &[Row<S::Lane>; N], i: usize) -> S::Vector {
    const SIGNS: [[i16; 2]; 2] = [[1; 2], [-1; 2]];
    s.mul(
        s.load(&a[i & (N - 1)]),
        s.splat_pair(&SIGNS[usize::from(i & N != 0)]),
    )
}
