//! The product in R/3: one in `(Z/3)[x]`, reduced modulo `x^p − x − 1`.

use super::digits::{Rows, run, run_mut, runs, sum};
use super::five_way;
use crate::simd::backend::{Backend, dispatch_narrow};
use crate::simd::{ByteRow, Bytes, Row, pass};

/// The bytes of scratch space that [`mul_rows`] needs.
pub(crate) const fn scratch_length(p: usize) -> usize {
    five_way::scratch_rows(p) * size_of::<ByteRow>()
}

/// Sets `product` to `a·b` in R/3. Each is `p` coefficients from −1 to 1, then zeros.
///
/// Both `product` and `scratch` may hold anything on entry. The caller wipes `scratch`.
#[inline(never)]
pub(crate) fn mul_rows(
    backend: Backend,
    p: usize,
    product: &mut [Row],
    a: &[Row],
    b: &[Row],
    scratch: &mut [u8],
) {
    let (product, padding) = product.as_flattened_mut().split_at_mut(p);
    let (a, b) = (&a.as_flattened()[..p], &b.as_flattened()[..p]);
    let scratch = scratch.as_chunks_mut().0;
    padding.fill(0);
    dispatch_narrow!(as Bytewise, backend, |s| mul_trits(s, product, a, b, scratch));
}

/// The same on exactly `p` coefficients.
fn mul_trits<S: Bytes>(
    s: S,
    product: &mut [S::Trit],
    a: &[S::Trit],
    b: &[S::Trit],
    scratch: &mut Rows<S>,
) {
    reduce(s, product, five_way::mul(s, a, b, scratch));
}

/// Sets the `p` coefficients of `product` to `h`, which is `2p − 1` digits and then a zero.
///
/// With `x^p = 1 + x`, coefficient `i` is `h[i] + h[p + i] + h[p + i − 1]`.
fn reduce<S: Bytes>(s: S, product: &mut [S::Trit], h: &mut Rows<S>) {
    let p = product.len();
    // Coefficient 0 has no third term, so h[p − 1] must be zero. Exchange it with the last digit,
    // which is zero and is also added to coefficient p − 1.
    let h = h.as_flattened_mut();
    h.swap(p - 1, 2 * p - 1);
    pass!(s, {
        let p = product.len();
        let (low, high, high_times_x) = (&h[..p], &h[p..][..p], &h[p - 1..][..p]);
        for i in runs(p) {
            let upper = s.add8(s.load8(run(high, i)), s.load8(run(high_times_x, i)));
            s.store_trits(run_mut(product, i), sum(s, s.load8(run(low, i)), upper));
        }
    });
}

#[cfg(test)]
mod tests {
    use std::vec;
    use std::vec::Vec;

    use super::*;
    use crate::simd::{ByteInterval, ByteRange, Range};

    const SIZES: [usize; 6] = [653, 761, 857, 953, 1013, 1277];

    /// Runs the kernel on every pair of elements at once, in the least scratch space. Adding to a
    /// byte of it that was never written would overflow.
    #[test]
    fn no_byte_overflows_and_the_product_is_trits() {
        for p in SIZES {
            let a = vec![Range::within(1); p];
            let mut product = vec![Range::ANY; p];
            let mut scratch = vec![ByteRange::up_to(255); five_way::scratch_rows(p)];
            mul_trits(ByteInterval, &mut product, &a, &a, &mut scratch);
            assert_eq!(product, a, "p = {p}");
        }
    }

    #[test]
    fn what_the_buffers_held_makes_no_difference() {
        for p in SIZES {
            let mut a: Vec<_> = (0..p).map(|i| (i * i % 257 % 3) as i16 - 1).collect();
            a.resize(p.next_multiple_of(16), 0);
            let a = a.as_chunks().0;
            for backend in Backend::available() {
                let [clean, dirty] = [0, 0xa7].map(|byte| {
                    let mut product = vec![[byte.into(); 16]; a.len()];
                    let mut scratch = vec![byte; scratch_length(p)];
                    mul_rows(backend, p, &mut product, a, a, &mut scratch);
                    product
                });
                assert_eq!(clean, dirty, "p = {p} on {backend}");
            }
        }
    }
}
