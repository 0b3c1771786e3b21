//! Products in (Z/12289)\[x\]/(x¹⁰²⁴ + 1), after "Post-quantum key exchange – a new hope".
//!
//! The modulus splits into linear factors, so a product is two transforms, 1024 products of numbers
//! and an inverse transform. Only the last step reduces fully, and nothing divides at run time.

mod field;
mod ntt;

use sntrup_arith::Backend;
use sntrup_arith::internal::on_stack;

use crate::baselines::simd::{Rows, Simd, pass, with_simd};

/// The number of coefficients.
pub const N: usize = 1024;
/// The modulus.
pub const Q: i16 = 12289;

const ROWS: usize = N / 16;

/// Multiplies `a` and `b`, whose coefficients may be anything. The product's are from 0 to 12288.
pub fn mul(backend: Backend, a: &[i16; N], b: &[i16; N], product: &mut [i16; N]) {
    on_stack(|work| with_simd!(backend, |s| convolve(s, work, [a, b], product)));
}

fn convolve<S: Simd>(
    s: S,
    work: &mut [Rows<ROWS>; 3],
    [a, b]: [&[i16; N]; 2],
    product: &mut [i16; N],
) {
    let [Rows(x), Rows(y), Rows(scratch)] = work;
    ntt::forward(s, a, x, scratch);
    ntt::forward(s, b, y, scratch);
    let pairs = x.iter_mut().zip(y);
    pass!(s, {
        for (x, y) in pairs {
            s.store(x, field::mul(s, s.load(x), s.load(y)));
        }
    });
    ntt::inverse(s, x, product, scratch);
}
