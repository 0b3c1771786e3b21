//! What the other crates of the workspace build on. Not part of the public API: anything here may
//! change in any release.
//!
//! These calls work in place and leave secrets on the stack, so the caller runs them inside
//! [`with_clean_stack`]. A byte slice of the wrong length is the caller's bug, and panics.

use zeroize::Zeroize;

use crate::invert::invertibility::Verdict;
use crate::ring::element::Element;
use crate::ring::tables::Rows;
pub use crate::secret::declassify::{Fact, declassify};
use crate::secret::wipe::wipe;
pub use crate::secret::wipe::with_clean_stack;
use crate::{Backend, R3, Ring, Rq, entry};

/// A polynomial that stays evaluated between products.
#[derive(Clone)]
#[expect(missing_debug_implementations, reason = "secret")]
pub struct Spectrum<R: Ring>(R::Spectrum);

impl<R: Ring> Spectrum<R> {
    /// The spectrum of zero.
    pub const ZERO: Self = Self(Rows::ZERO);

    /// Becomes the spectrum of `poly`.
    pub fn evaluate(&mut self, backend: Backend, poly: &impl Element<R>) {
        entry::spectrum(
            backend,
            &R::TABLES.plan,
            poly.storage().rows(),
            self.0.rows_mut(),
        );
    }
}

impl<R: Ring> Zeroize for Spectrum<R> {
    fn zeroize(&mut self) {
        wipe(self.0.rows_mut());
    }
}

/// One evaluated polynomial, and the scratch space to multiply spectra by it.
#[expect(missing_debug_implementations, reason = "secret")]
pub struct Multiplier<R: Ring> {
    backend: Backend,
    rows: R::Multiplication,
}

impl<R: Ring> Multiplier<R> {
    const WINDOW: usize = 2 * (size_of::<R::Spectrum>() >> 5);

    /// Starts out multiplying by zero.
    #[inline(always)]
    pub fn new(backend: Backend) -> Self {
        Self {
            backend,
            rows: Rows::ZERO,
        }
    }

    /// Multiplies by `poly` from now on.
    pub fn load(&mut self, poly: &impl Element<R>) {
        let window = &mut self.rows.rows_mut()[..Self::WINDOW];
        let plan = &R::TABLES.plan;
        entry::window(
            self.backend,
            plan,
            &plan.element,
            poly.storage().rows(),
            window,
        );
    }

    /// Writes the spectrum of the loaded polynomial, without evaluating it again.
    pub fn save(&self, out: &mut Spectrum<R>) {
        entry::window_to_spectrum(
            self.backend,
            &self.rows.rows()[..Self::WINDOW],
            out.0.rows_mut(),
        );
    }

    /// The product in R/q. An [`R3`] receives its centred coefficients modulo 3, which for small
    /// operands is their product in R/3.
    pub fn multiply<E: Element<R>>(&mut self, spectrum: &Spectrum<R>, out: &mut E) {
        let (window, work) = self.rows.rows_mut().split_at_mut(Self::WINDOW);
        let (operands, out) = ([window, spectrum.0.rows()], out.storage_mut().rows_mut());
        entry::multiply(
            self.backend,
            &R::TABLES.plan,
            operands,
            work,
            E::REDUCTION,
            out,
        );
    }
}

/// Inverts in R/q. Zero gives zero.
#[inline(never)]
pub fn invert_mod_q<R: Ring>(backend: Backend, poly: &Rq<R>, out: &mut Rq<R>) {
    let tables = (&R::TABLES.plan, &R::TABLES.inversion);
    let mut scratch = R::Inversion::ZERO;
    entry::invert_mod_q(
        backend,
        tables,
        poly.rows(),
        scratch.rows_mut(),
        out.rows_mut(),
    );
}

/// Inverts in R/3, and says whether that was possible.
pub fn invert_mod_3<R: Ring>(backend: Backend, poly: &R3<R>, out: &mut R3<R>) -> bool {
    let out = out.rows_mut().as_flattened_mut();
    !declassify(
        Fact::Invertibility,
        (R::TABLES.invert_mod_3)(backend, poly.coefficients(), out),
    )
}

/// [`R3::is_invertible`].
pub fn is_invertible<R: Ring>(backend: Backend, poly: &R3<R>) -> bool {
    match entry::test_invertibility(backend, R::P, R::TABLES.series, poly.rows()) {
        Verdict::Invertible => true,
        Verdict::Divisible => false,
        Verdict::Undecided => invert_mod_3(backend, poly, &mut R3::zero()),
    }
}

/// `3·small` in R/q.
pub fn triple<R: Ring>(backend: Backend, small: &R3<R>, out: &mut Rq<R>) {
    entry::triple(backend, small.rows(), out.rows_mut());
}

/// The number of nonzero coefficients.
pub fn weight<R: Ring>(backend: Backend, small: &R3<R>) -> i16 {
    entry::weight(backend, small.rows())
}

/// The mixed-radix encoding.
pub fn encode<R: Ring>(backend: Backend, poly: &Rq<R>, out: &mut [u8]) {
    entry::encode(backend, &R::TABLES.exact, poly.rows(), out);
}

/// Undoes [`encode`]. All bytes decode.
pub fn decode<R: Ring>(backend: Backend, encoded: &[u8], out: &mut Rq<R>) {
    entry::decode(backend, &R::TABLES.exact, encoded, out.rows_mut());
}

/// The mixed-radix encoding of the nearest multiples of 3.
pub fn encode_rounded<R: Ring>(backend: Backend, poly: &Rq<R>, out: &mut [u8]) {
    entry::encode(backend, &R::TABLES.rounded, poly.rows(), out);
}

/// Undoes [`encode_rounded`]. All bytes decode.
pub fn decode_rounded<R: Ring>(backend: Backend, encoded: &[u8], out: &mut Rq<R>) {
    entry::decode(backend, &R::TABLES.rounded, encoded, out.rows_mut());
}

/// Packs four coefficients to a byte.
pub fn pack<R: Ring>(backend: Backend, small: &R3<R>, out: &mut [u8]) {
    entry::pack(backend, R::P, small.rows(), out);
}

/// Undoes [`pack`]. The caller has checked that no pair of bits is 3.
pub fn unpack<R: Ring>(backend: Backend, packed: &[u8], out: &mut R3<R>) {
    entry::unpack(backend, R::P, packed, out.rows_mut());
}

/// The small polynomial that `4p` random bytes select.
pub fn sample_small<R: Ring>(backend: Backend, random: &[u8], out: &mut R3<R>) {
    entry::small(backend, random, out.rows_mut());
}

/// The small polynomial of the given weight that `4p` random bytes select, packed.
pub fn sample_short<R: Ring>(backend: Backend, random: &[u8], weight: usize, out: &mut [u8]) {
    (R::TABLES.short)(backend, random, weight, out);
}

/// The first half of the SHA-512 digests of `prefix` followed by four messages of one length.
pub fn sha512x4(backend: Backend, prefix: u8, messages: [&[u8]; 4]) -> [[u8; 32]; 4] {
    entry::sha512x4(backend, prefix, messages)
}
