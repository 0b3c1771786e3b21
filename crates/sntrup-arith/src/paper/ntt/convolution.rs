//! A product modulo one prime, by a cyclic convolution of length `512K`.

use super::good;
use super::transform::{self, Prime};
use crate::ring::trinomial::{Reduction, reduce_product};
use crate::simd::{Factor, Modulo, Row, Shuffle, pass};

/// Sixteen blocks, or after transposition sixteen polynomials of `K` coefficients in each lane.
type Group<L, const K: usize> = [[Row<L>; K]; 16];

/// The `K` for which `512K` coefficients hold a product.
const fn multiple(p: usize) -> usize {
    (2 * p - 1).div_ceil(512)
}

/// The scratch rows that [`mul`] needs: the 32 blocks and one group of each operand.
pub(super) const fn scratch_rows(p: usize) -> usize {
    2 * (32 + 16) * multiple(p)
}

/// Multiplies modulo `prime` and `x^p − x − 1`, from lanes below 2¹² in size to centred ones.
pub(super) fn mul<S: Shuffle>(
    s: S,
    prime: &Prime,
    p: usize,
    operands: [&[Row<S::Lane>]; 2],
    scratch: &mut [Row<S::Lane>],
    product: &mut [Row<S::Lane>],
) {
    match multiple(p) {
        3 => convolve::<S, 3>(s, prime, p, operands, scratch, product),
        4 => convolve::<S, 4>(s, prime, p, operands, scratch, product),
        _ => convolve::<S, 5>(s, prime, p, operands, scratch, product),
    }
}

/// Whether Good's trick applies: it needs a length that is prime to 512.
#[inline(always)]
const fn is_good(k: usize) -> bool {
    k & 1 == 1
}

#[inline(never)]
fn convolve<S: Shuffle, const K: usize>(
    s: S,
    prime: &Prime,
    p: usize,
    [a, b]: [&[Row<S::Lane>]; 2],
    scratch: &mut [Row<S::Lane>],
    product: &mut [Row<S::Lane>],
) {
    let modulus = &prime.modulus;
    let (blocks, groups) = scratch.split_at_mut(2 * 32 * K);
    blocks.as_flattened_mut().fill(0.into());
    let [a_blocks, b_blocks] = two::<_, K, 32>(blocks);
    let [a_at, b_at] = two::<_, K, 16>(groups);
    for (blocks, rows) in [(&mut *a_blocks, a), (&mut *b_blocks, b)] {
        if is_good(K) {
            good::permute(s, blocks, rows);
        } else {
            blocks.as_flattened_mut()[..rows.len()].copy_from_slice(rows);
        }
        transform::forward(s, blocks, &prime.forward.outer, modulus);
    }

    let groups = a_blocks
        .as_chunks_mut()
        .0
        .iter_mut()
        .zip(b_blocks.as_chunks().0);
    for (i, (a_group, b_group)) in groups.enumerate() {
        let roots = &prime.forward.inner[i];
        for (values, group) in [(&mut *a_at, &*a_group), (&mut *b_at, b_group)] {
            to_lanes(s, values, group);
            transform::forward(s, values, roots, modulus);
        }
        mul_values(s, prime, roots, a_at, b_at);
        transform::inverse(s, a_at, &prime.inverse.inner[i], modulus);
        from_lanes(s, a_group, a_at);
    }

    transform::inverse(s, a_blocks, &prime.inverse.outer, modulus);
    let full = if is_good(K) {
        good::restore(s, b_blocks.as_flattened_mut(), a_blocks);
        b_blocks
    } else {
        a_blocks
    };
    reduce_product(
        s,
        product,
        full.as_flattened().as_flattened(),
        (p, modulus),
        Reduction::ModQ,
    );
}

/// The first two arrays of `N` blocks in `rows`.
#[inline(always)]
fn two<T, const K: usize, const N: usize>(rows: &mut [T]) -> &mut [[[T; K]; N]; 2] {
    &mut rows.as_chunks_mut().0.as_chunks_mut().0.as_chunks_mut().0[0]
}

/// The row of a transposed group that holds what each block had in this `row` and `lane`.
#[inline(always)]
const fn place<const K: usize>(row: usize, lane: usize) -> usize {
    if is_good(K) {
        K * lane + row
    } else {
        16 * row + lane
    }
}

/// Gives each block a lane.
fn to_lanes<S: Shuffle, const K: usize>(
    s: S,
    transposed: &mut Group<S::Lane, K>,
    blocks: &Group<S::Lane, K>,
) {
    pass!(s, {
        for row in 0..K {
            let mut matrix = [s.splat(0); 16];
            for (vector, block) in matrix.iter_mut().zip(blocks) {
                *vector = s.load(&block[row]);
            }
            for (lane, &vector) in s.transpose(matrix).iter().enumerate() {
                s.store(
                    &mut transposed.as_flattened_mut()[place::<K>(row, lane)],
                    vector,
                );
            }
        }
    });
}

/// Undoes [`to_lanes`].
fn from_lanes<S: Shuffle, const K: usize>(
    s: S,
    blocks: &mut Group<S::Lane, K>,
    transposed: &Group<S::Lane, K>,
) {
    pass!(s, {
        for row in 0..K {
            let mut matrix = [s.splat(0); 16];
            for (lane, vector) in matrix.iter_mut().enumerate() {
                *vector = s.load(&transposed.as_flattened()[place::<K>(row, lane)]);
            }
            for (block, &vector) in blocks.iter_mut().zip(&s.transpose(matrix)) {
                s.store(&mut block[row], vector);
            }
        }
    });
}

/// Multiplies `a` by `b/512` modulo `zᴷ − 1` or `x⁴ − ζ`, from lanes below 19500 to centred ones.
fn mul_values<S: Shuffle, const K: usize>(
    s: S,
    prime: &Prime,
    roots: &[Row; 16],
    a: &mut Group<S::Lane, K>,
    b: &Group<S::Lane, K>,
) {
    pass!(s, {
        let m = Modulo::new(s, &prime.modulus);
        let scale = Factor::splat(s, &prime.scale);
        for (leaf, (a_rows, b_rows)) in a.iter_mut().zip(b).enumerate() {
            // The last layer split y² − w² into y − w and y + w.
            let w = s.constant(&roots[8 + (leaf >> 1)]);
            let zeta = if leaf & 1 == 0 {
                w
            } else {
                s.sub(s.splat(0), w)
            };
            let zeta = Factor::new(s, zeta, m);

            // Scaling also brings b below 7000, so that each product is below 7500.
            let (mut a, mut b, mut wrapped) = ([w; K], [scale; K], [scale; K]);
            for i in 0..K {
                a[i] = s.load(&a_rows[i]);
                let scaled = s.mul_mod(s.load(&b_rows[i]), scale, m);
                s.bound(&[a[i], s.load(&b_rows[i])], m, |_| 19500.);
                s.bound(&[scaled], m, |_| 7000.);
                b[i] = Factor::new(s, scaled, m);
                wrapped[i] = match is_good(K) {
                    true => b[i],
                    false => Factor::new(s, s.mul_mod(scaled, zeta, m), m),
                };
            }
            for (k, row) in a_rows.iter_mut().enumerate() {
                let mut sum = s.mul_mod(a[0], b[k], m);
                for i in 1..K {
                    if i == 4 {
                        // A fifth product would not fit.
                        sum = s.reduce(sum, m);
                    }
                    let factor = if i <= k { b[k - i] } else { wrapped[K + k - i] };
                    let term = s.mul_mod(a[i], factor, m);
                    s.bound(&[term], m, |_| 7500.);
                    sum = s.add(sum, term);
                }
                s.store(row, s.reduce(sum, m));
            }
        }
    });
}
