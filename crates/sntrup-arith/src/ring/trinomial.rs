//! Reduction of a full product modulo `x^p − x − 1`.

use crate::ring::modulus::Modulus;
use crate::simd::{Modulo, Row, RowWise, pass};

/// What a product's centred coefficients are reduced by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reduction {
    /// Modulo `q`.
    ModQ,
    /// Modulo `q` and then modulo 3.
    Mod3,
}

/// The rows that hold `p` coefficients. They are even in number, so that wide vectors fill them.
pub(crate) const fn rows(p: usize) -> usize {
    2 * p.div_ceil(32)
}

/// Sets the [`rows`] of `remainder` to `product mod x^p − x − 1`, centred and
/// followed by zeros.
///
/// The product has degree at most `2p − 2`, so replacing `x^p` by `1 + x` once is enough. Its
/// lanes are below `2¹⁵/3` in size, and there are `p + 32⌈p/32⌉` or more of them.
pub(crate) fn reduce_product<S: RowWise>(
    s: S,
    remainder: &mut [Row<S::Lane>],
    product: &[S::Lane],
    (p, modulus): (usize, &Modulus),
    reduction: Reduction,
) {
    const INDICES: [Row; 2] = {
        let mut indices = [[0; 16]; 2];
        each!(i in 0, 32 => indices[i / 16][i % 16] = i as i16);
        indices
    };
    pass!(s, {
        let (m, indices) = (Modulo::new(s, modulus), s.read_constant(&INDICES));
        let pairs = remainder.len() >> 1;
        let from = |start: usize| &product[start..].as_chunks().0.as_chunks::<2>().0[..pairs];
        let (low, high, high_times_x) = (from(0), from(p), from(p - 1));
        // The constant term of x·high is zero, not the coefficient below.
        let mut unwanted = s.equal(indices, s.splat(0));
        let terms = low.iter().zip(high).zip(high_times_x);
        for (out, ((low, high), shifted)) in remainder.as_chunks_mut::<2>().0.iter_mut().zip(terms)
        {
            for i in (0..2).step_by(S::ROWS) {
                let [low, high, shifted] =
                    [s.read(&low[i..]), s.read(&high[i..]), s.read(&shifted[i..])];
                s.bound(&[low, high, shifted], m, |_| 32768. / 3.);
                let sum = s.reduce(s.add(low, s.add(high, s.clear(unwanted, shifted))), m);
                match reduction {
                    Reduction::ModQ => s.write(&mut out[i..], sum),
                    Reduction::Mod3 => s.write(&mut out[i..], s.reduce_mod_3(sum)),
                }
                unwanted = s.splat(0);
            }
        }
        let last_two = &mut remainder[2 * (p >> 5)..][..2];
        for i in (0..2).step_by(S::ROWS) {
            let past_end = s.greater(s.read_constant(&INDICES[i..]), s.splat((p - 1) as i16 & 31));
            let kept = s.clear(past_end, s.read(&last_two[i..]));
            s.write(&mut last_two[i..], kept);
        }
    });
}
