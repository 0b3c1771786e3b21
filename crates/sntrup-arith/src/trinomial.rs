//! Reduction of a full product modulo `x^p − x − 1`.

use crate::modulus::Modulus;
use crate::simd::{Lanes, Modulo, Row, pass};

/// Sets the `⌈p/16⌉` rows of `remainder` to `product mod x^p − x − 1`, reduced by
/// [`Lanes::reduce`] and followed by zeros.
///
/// The product has degree at most `2p − 2`, so replacing `x^p` by `1 + x` once is enough. Its
/// lanes are below `2¹⁵/3` in size, and there are `p + 16⌈p/16⌉` or more of them.
pub(crate) fn reduce_product<S: Lanes>(
    s: S,
    remainder: &mut [Row<S::Lane>],
    product: &[S::Lane],
    p: usize,
    modulus: &Modulus,
) {
    pass!(s, {
        let m = Modulo::new(s, modulus);
        for (i, row) in remainder.iter_mut().enumerate() {
            let upper = s.load_at(product, p + 16 * i);
            let upper_times_x = match i {
                0 => s.shift_up(upper),
                _ => s.load_at(product, p + 16 * i - 1),
            };
            let total = s.add(s.load_at(product, 16 * i), s.add(upper, upper_times_x));
            s.store(row, s.reduce(total, m));
        }
        remainder.as_flattened_mut()[p..].fill(0.into());
    });
}
