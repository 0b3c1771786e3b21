//! Elements of R/q that are as good as uniform.

use bytemuck::cast_slice_mut;

use super::keystream::{Keystream, fill};
use crate::simd::backend::entry;
use crate::simd::{Row, RowWise, Words, pass};

entry!(from_stream_on = from_stream(
    stream: &mut Keystream, q: i16, scratch: &mut [Row], out: &mut [i16]
));

/// Maps each word `w` of the stream to `⌊q·w / 2³²⌋ − (q−1)/2`. No value is more than `1 + q/2³²`
/// times as likely as it should be.
///
/// Every machine takes the same words in the same order, and a release that changes it must change
/// the seed's prefix. One key can be made on several, and blinding it with two orders of the same
/// words would give linear equations in them.
fn from_stream<S: RowWise<Narrow: Words<8>>>(
    s: S,
    stream: &mut Keystream,
    q: i16,
    scratch: &mut [Row],
    out: &mut [i16],
) {
    let random = &mut cast_slice_mut(scratch)[..4 * out.len()];
    fill(s.narrow(), stream, random);
    pass!(s, {
        let wide = u32::from(q.cast_unsigned());
        for (lane, word) in out.iter_mut().zip(random.as_chunks().0) {
            let word = u32::from_ne_bytes(*word);
            let (high, low) = (
                (word >> 16).wrapping_mul(wide),
                (word & 0xffff).wrapping_mul(wide),
            );
            *lane = ((high.wrapping_add(low >> 16) >> 16) as i16).wrapping_sub(q >> 1);
        }
    });
}

#[cfg(test)]
mod tests {
    use std::vec;
    use std::vec::Vec;

    use super::*;
    use crate::Backend;
    use crate::proof::RINGS;
    use crate::secret::zeroed::zeros;

    #[test]
    fn every_back_end_scales_the_same_words() {
        let stream = || {
            let mut stream = zeros::<Keystream>();
            stream.key = [7; 32];
            stream
        };
        for plan in RINGS.map(|tables| tables.plan) {
            let (q, mut words) = (plan.modulus.q, vec![0u32; plan.p]);
            stream().fill(Backend::PORTABLE, cast_slice_mut(&mut words));
            let scale = |word| ((u64::from(word) * q as u64) >> 32) as i16 - q / 2;
            let expected = Vec::from_iter(words.into_iter().map(scale));
            for backend in Backend::with_twin() {
                let (mut scratch, mut found) = (vec![[-1; 16]; plan.p], vec![0; plan.p]);
                from_stream_on(backend, &mut stream(), q, &mut scratch, &mut found);
                assert_eq!(found, expected, "{backend}");
            }
        }
    }
}
