//! The way in to each kernel, where a [`Backend`] becomes a token.
//!
//! Nothing here is generic over the ring, and nothing may be inlined. The kernels are therefore
//! compiled once, in this crate and at its optimisation level, and not in the caller's.

use crate::Backend;
use crate::codec::radix::{self, Radix};
use crate::codec::trits;
use crate::invert::divstep::{mod3, modq};
use crate::invert::invertibility::{self, Series, Verdict};
use crate::multiply::plan::{Evaluation, Plan};
use crate::multiply::{self, evaluate};
use crate::ring::trinomial::Reduction;
use crate::sample::short as sort;
use crate::sha512 as sha512x4;
use crate::simd::Row;
use crate::simd::backend::dispatch;

/// Defines `$name(backend, …)` as `$kernel(token, …)`.
macro_rules! entries {
    ($($name:ident $(<$n:ident>)? ($($arg:ident: $type:ty),*) $(-> $output:ty)? = $kernel:expr;)*) => {$(
        #[inline(never)]
        pub(crate) fn $name $(<const $n: usize>)? (backend: Backend, $($arg: $type),*) $(-> $output)? {
            dispatch!(backend, |s| $kernel(s, $($arg),*))
        }
    )*};
}

entries! {
    spectrum(plan: &Plan, poly: &[Row], out: &mut [Row]) = evaluate::spectrum;
    window(plan: &Plan, table: &Evaluation, poly: &[Row], out: &mut [Row]) = evaluate::window;
    window_to_spectrum(window: &[Row], out: &mut [Row]) = evaluate::window_to_spectrum;
    multiply(plan: &Plan, operands: [&[Row]; 2], work: &mut [Row], by: Reduction, out: &mut [Row])
        = multiply::multiply;

    invert_mod_q(tables: (&Plan, &modq::Tables), input: &[Row], scratch: &mut [Row], out: &mut [Row])
        = modq::invert;
    invert_mod_3<N>(input: &[i16], out: &mut [i16]) -> i16 = mod3::invert::<_, N>;
    test_invertibility(p: usize, series: &[&Series], g: &[Row]) -> Verdict = invertibility::test;

    encode(radix: &Radix, poly: &[Row], out: &mut [u8]) = radix::encode;
    decode(radix: &Radix, encoded: &[u8], out: &mut [Row]) = radix::decode;
    pack(p: usize, poly: &[Row], out: &mut [u8]) = trits::pack;
    unpack(p: usize, packed: &[u8], out: &mut [Row]) = trits::unpack;
    triple(small: &[Row], out: &mut [Row]) = trits::triple;
    weight(poly: &[Row]) -> i16 = trits::weight;
    small(words: &[u8], out: &mut [Row]) = trits::from_words;
    short<B>(words: &[u8], weight: usize, out: &mut [u8]) = sort::short::<_, B>;

    sha512x4(prefix: u8, messages: [&[u8]; 4]) -> [[u8; 32]; 4] = sha512x4::digest;
}
