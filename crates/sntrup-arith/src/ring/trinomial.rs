//! Reduction of a full product modulo `x^p − x − 1`.

use crate::ring::modulus::Modulus;
use crate::simd::{Lanes, Modulo, Row, pass};

/// What a product's centred coefficients are reduced by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reduction {
    ModQ,
    /// Modulo `q` and then modulo 3.
    Mod3,
}

/// Sets the `⌈p/16⌉` rows of `remainder` to `product mod x^p − x − 1`, centred and
/// followed by zeros.
///
/// The product has degree at most `2p − 2`, so replacing `x^p` by `1 + x` once is enough. Its
/// lanes are below `2¹⁵/3` in size, and there are `p + 16⌈p/16⌉` or more of them.
pub(crate) fn reduce_product<S: Lanes>(
    s: S,
    remainder: &mut [Row<S::Lane>],
    product: &[S::Lane],
    (p, modulus): (usize, &Modulus),
    reduction: Reduction,
) {
    const INDICES: Row = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    pass!(s, {
        let m = Modulo::new(s, modulus);
        let [low, high, high_times_x] = [0, p, p - 1].map(|start| product[start..].as_chunks().0);
        // The constant term of x·high is zero, not the coefficient below.
        let mut unwanted = s.equal(s.constant(&INDICES), s.splat(0));
        let terms = low.iter().zip(high).zip(high_times_x);
        for (row, ((low, high), shifted)) in remainder.iter_mut().zip(terms) {
            let [low, high, shifted] = [s.load(low), s.load(high), s.load(shifted)];
            s.bound(&[low, high, shifted], m, |_| 32768. / 3.);
            let sum = s.reduce(s.add(low, s.add(high, s.clear(unwanted, shifted))), m);
            match reduction {
                Reduction::ModQ => s.store(row, sum),
                Reduction::Mod3 => s.store(row, s.reduce_mod_3(sum)),
            }
            unwanted = s.splat(0);
        }
        if let Some(last) = remainder.last_mut() {
            let past_end = s.greater(s.constant(&INDICES), s.splat((p - 1) as i16 & 15));
            s.store(last, s.clear(past_end, s.load(last)));
        }
    });
}
