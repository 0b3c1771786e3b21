//! The steps of the KEM, each done in place in one workspace's scratch rows.
//!
//! Every step borrows all the rows, so their uses overlay, and none may expect what another left.
//! A step writes its result to a slot of the caller's and returns it, so that each value can have a
//! name of its own while the borrow checker sees that no two share a slot at once.

use core::marker::PhantomData;
use core::ops::Deref;

use bytemuck::cast_slice_mut;

use super::element::{Element, R3, Rq};
use super::multiplier::{Fastest, Multiplier, Operand, Product};
use super::tables::{Ring, Rows};
use crate::codec::radix::{self, Radix};
use crate::codec::trits;
use crate::invert::divstep::modq::{self, Timing};
use crate::invert::invertibility::{self, Verdict};
use crate::multiply::evaluate::Input;
use crate::sample::keystream::Keystream;
use crate::sample::{small, uniform};
use crate::secret::declassify::{Fact, declassify, publish};
use crate::secret::zeroed::zeros;
use crate::sha512::Hasher;
use crate::simd::Row;
use crate::simd::backend::Backend;

/// Arithmetic in the rings `R`, with the multiplier `M`.
///
/// It leaves secrets in the scratch rows and in spills, so the rows belong in a
/// [`Workspace`](crate::internal::Workspace), and the caller is [`guarded`](crate::internal::guarded).
///
/// # Panics
///
/// A byte slice of the wrong length, or too few rows for a step, is the caller's bug.
#[expect(missing_debug_implementations, reason = "secret")]
pub struct Arithmetic<'a, R, M = Fastest> {
    backend: Backend,
    scratch: &'a mut [Row],
    types: PhantomData<(R, M)>,
}

/// A polynomial of type `E` that is ready to be multiplied by operands.
#[expect(missing_debug_implementations, reason = "secret")]
pub struct Loaded<'a, R, M, E>(Arithmetic<'a, R, M>, PhantomData<E>);

impl<'a, R: Ring, M: Multiplier<R>> Arithmetic<'a, R, M> {
    /// Bytes in a packed polynomial.
    const PACKED_LEN: usize = R::P.div_ceil(4);

    /// Computes in `scratch`, which may hold anything.
    pub fn new(backend: Backend, scratch: &'a mut impl Rows) -> Self {
        Self {
            backend,
            scratch: scratch.rows_mut(),
            types: PhantomData,
        }
    }

    /// Makes an operand of `poly`.
    pub fn prepare<'o>(&self, poly: &impl Element<R>, out: &'o mut Operand<R>) -> &'o Operand<R> {
        M::prepare(self.backend, input(poly), out.0.rows_mut());
        out
    }

    /// Makes the operand that a key object keeps, which is the default multiplier's whatever `M` is.
    pub fn prepare_for_key(&self, poly: &impl Element<R>, out: &mut Operand<R>) {
        <Fastest as Multiplier<R>>::prepare(self.backend, input(poly), out.0.rows_mut());
    }

    /// Starts multiplying by `poly`, whose slot is then free.
    pub fn load<E: Element<R>>(&mut self, poly: &E) -> Loaded<'_, R, M, E> {
        self.load_as(input(poly))
    }

    /// [`unpack`](Self::unpack) and [`load`](Self::load), by way of a slot that is then free.
    pub fn load_packed(&mut self, packed: &[u8], slot: &mut Rq<R>) -> Loaded<'_, R, M, R3<R>> {
        let rows = self.unpack(packed, slot).rows();
        self.load_as(Input::Small(rows))
    }

    fn load_as<E>(&mut self, poly: Input) -> Loaded<'_, R, M, E> {
        M::load(self.backend, poly, self.scratch);
        let borrowed = Arithmetic {
            scratch: &mut *self.scratch,
            ..*self
        };
        Loaded(borrowed, PhantomData)
    }

    /// `1/poly` in R/q. Zero gives zero.
    pub fn invert_mod_q(&mut self, poly: &Rq<R>, out: &mut Rq<R>) {
        let (input, out) = (poly.rows(), out.rows_mut());
        match self.backend.vectors() {
            Some(on) => modq::invert_on(on, R::PLAN, Timing::Constant, input, self.scratch, out),
            None => R::plain_invert(input, self.scratch, out),
        }
    }

    /// The element of R/q that a secret seed selects, to blind another with.
    pub fn sample_blind<'o>(&mut self, seed: &[u8; 32], out: &'o mut Rq<R>) -> &'o mut Rq<R> {
        let (mut stream, lanes) = (zeros::<Keystream>(), out.rows_mut().as_flattened_mut());
        stream.key = *seed;
        uniform::from_stream_on(
            self.backend,
            &mut stream,
            R::Q,
            self.scratch,
            &mut lanes[..R::P],
        );
        out
    }

    /// `1/blinded` in R/q, in variable time. **That makes it public**, so it must be the product of
    /// its secrets and a [blind](Self::sample_blind) that serves nothing else.
    pub fn invert_blinded<'o>(&mut self, blinded: &mut Rq<R>, out: &'o mut Rq<R>) -> &'o mut Rq<R> {
        publish(Fact::BlindedProduct, blinded.rows_mut());
        let (input, rows) = (blinded.rows(), out.rows_mut());
        match self.backend.vectors() {
            Some(on) => modq::invert_on(on, R::PLAN, Timing::Variable, input, self.scratch, rows),
            None => R::plain_invert_public(input, self.scratch, rows),
        }
        out
    }

    /// Turns `poly` into its inverse in R/3, if there is one.
    #[must_use]
    pub fn invert_mod_3<'o>(&mut self, poly: &'o mut R3<R>) -> Option<&'o mut R3<R>> {
        Self::try_to_invert(self.backend, poly.rows_mut(), self.scratch).then_some(poly)
    }

    /// The same, sooner, for a random `poly`. It tells [`Fact::UsualDegrees`] too.
    #[must_use]
    pub fn invert_random_mod_3<'o>(&mut self, poly: &'o mut R3<R>) -> Option<&'o mut R3<R>> {
        let coefficients = &mut poly.rows_mut().as_flattened_mut()[..R::P];
        match R::invert_mod_3_tightly(self.backend, coefficients, self.scratch) {
            Some(delta) => reveal_invertibility(delta).then_some(poly),
            None => self.invert_mod_3(poly),
        }
    }

    /// [`R3::is_invertible`].
    #[must_use]
    pub fn is_invertible(&mut self, poly: &R3<R>) -> bool {
        match invertibility::test(self.backend, R::SERIES, poly.rows()) {
            Verdict::Invertible => true,
            Verdict::Divisible => false,
            Verdict::Undecided => {
                let (copy, scratch) = self.scratch.split_at_mut(R::Coefficients::LEN);
                copy.copy_from_slice(poly.rows());
                Self::try_to_invert(self.backend, copy, scratch)
            }
        }
    }

    /// False only if `poly` is not invertible. True wrongly for fewer than one random `poly` in 10⁵.
    #[must_use]
    pub fn is_likely_invertible(&self, poly: &R3<R>) -> bool {
        let factors = invertibility::likely_factors(R::SERIES);
        invertibility::test(self.backend, factors, poly.rows()) == Verdict::Invertible
    }

    fn try_to_invert(backend: Backend, poly: &mut [Row], scratch: &mut [Row]) -> bool {
        let coefficients = &mut poly.as_flattened_mut()[..R::P];
        R::invert_mod_3(backend, coefficients, scratch).is_some_and(reveal_invertibility)
    }

    /// Lends the scratch rows to the hash function.
    pub fn hasher(&mut self) -> Hasher<'_> {
        Hasher {
            backend: self.backend,
            scratch: self.scratch,
        }
    }

    /// The number of nonzero coefficients.
    #[must_use]
    pub fn weight(&self, small: &R3<R>) -> i16 {
        trits::weight_on(self.backend, small.rows())
    }

    /// `3·small` in R/q, for a small polynomial in either ring.
    pub fn triple<'o>(&self, small: &impl Element<R>, out: &'o mut Rq<R>) -> &'o Rq<R> {
        trits::triple_on(self.backend, small.storage().rows(), out.rows_mut());
        out
    }

    /// Packs four coefficients to a byte.
    pub fn pack(&self, small: &R3<R>, out: &mut [u8]) {
        check_len(out, Self::PACKED_LEN);
        trits::pack_on(self.backend, R::P, small.rows(), out);
    }

    /// Undoes [`pack`](Self::pack), into either ring. The caller has checked that no pair of bits is 3.
    pub fn unpack<'o, E: Element<R>>(&self, packed: &[u8], out: &'o mut E) -> &'o E {
        check_len(packed, Self::PACKED_LEN);
        trits::unpack_on(self.backend, R::P, packed, out.storage_mut().rows_mut());
        out
    }

    /// The mixed-radix encoding.
    pub fn encode(&mut self, poly: &Rq<R>, out: &mut [u8]) {
        self.encode_in(R::EXACT, poly, out);
    }

    /// The mixed-radix encoding of the nearest multiples of 3.
    pub fn encode_rounded(&mut self, poly: &Rq<R>, out: &mut [u8]) {
        self.encode_in(R::ROUNDED, poly, out);
    }

    fn encode_in(&mut self, radix: &Radix, poly: &Rq<R>, out: &mut [u8]) {
        check_len(out, radix.len);
        radix::encode_on(self.backend, radix, poly.rows(), self.scratch, out);
    }

    /// Undoes [`encode`](Self::encode). All bytes decode, and they are public.
    pub fn decode<'o>(&mut self, encoded: &[u8], out: &'o mut Rq<R>) -> &'o Rq<R> {
        self.decode_in(R::EXACT, encoded, out)
    }

    /// Undoes [`encode_rounded`](Self::encode_rounded), likewise.
    pub fn decode_rounded<'o>(&mut self, encoded: &[u8], out: &'o mut Rq<R>) -> &'o Rq<R> {
        self.decode_in(R::ROUNDED, encoded, out)
    }

    fn decode_in<'o>(&mut self, radix: &Radix, encoded: &[u8], out: &'o mut Rq<R>) -> &'o Rq<R> {
        check_len(encoded, radix.len);
        radix::decode_on(self.backend, radix, encoded, self.scratch, out.rows_mut());
        out
    }

    /// The small polynomial that is selected by the `4p` bytes that `draw` writes.
    ///
    /// # Errors
    ///
    /// That of `draw`.
    pub fn sample_small<'o, E>(
        &mut self,
        draw: impl FnOnce(&mut [u8]) -> Result<(), E>,
        out: &'o mut R3<R>,
    ) -> Result<&'o mut R3<R>, E> {
        let (random, _) = Self::draw(self.scratch, draw)?;
        small::from_words_on(self.backend, random, out.rows_mut());
        Ok(out)
    }

    /// Likewise a small polynomial of the given weight, packed.
    ///
    /// # Errors
    ///
    /// That of `draw`.
    pub fn sample_short<E>(
        &mut self,
        draw: impl FnOnce(&mut [u8]) -> Result<(), E>,
        weight: usize,
        out: &mut [u8],
    ) -> Result<(), E> {
        check_len(out, Self::PACKED_LEN);
        let (random, scratch) = Self::draw(self.scratch, draw)?;
        R::short(self.backend, random, weight, scratch, out);
        Ok(())
    }

    /// Has `draw` write `4p` bytes to the front of `scratch`. Returns them and the other rows.
    fn draw<E>(
        scratch: &mut [Row],
        draw: impl FnOnce(&mut [u8]) -> Result<(), E>,
    ) -> Result<(&mut [u8], &mut [Row]), E> {
        let (front, rest) = scratch.split_at_mut(2 * R::Coefficients::LEN);
        let random = &mut cast_slice_mut(front)[..4 * R::P];
        // A generator is the user's code, and must not be shown what an earlier step left.
        random.fill(0);
        draw(random)?;
        Ok((random, rest))
    }
}

impl<R: Ring, M: Multiplier<R>, E: Element<R>> Loaded<'_, R, M, E> {
    /// The product with `operand`, in the ring of `out`.
    ///
    /// If the loaded polynomial and `out` are both small, `operand` must be small too. If only `out`
    /// is, it gets the centred coefficients of the product in R/q, modulo 3.
    pub fn times<'o, F: Element<R>>(&mut self, operand: &Operand<R>, out: &'o mut F) -> &'o F {
        let kind = match (E::IS_SMALL, F::IS_SMALL) {
            (_, false) => Product::InRq,
            (false, true) => Product::InRqThenMod3,
            (true, true) => Product::InR3,
        };
        let (operand, rows) = (operand.0.rows(), out.storage_mut().rows_mut());
        M::multiply(self.0.backend, kind, self.0.scratch, operand, rows);
        out
    }

    /// Makes an operand of the loaded polynomial.
    pub fn save(&self, out: &mut Operand<R>) {
        M::save(self.0.backend, self.0.scratch, out.0.rows_mut());
    }
}

/// The steps that take `&self` use no scratch rows, so the polynomial stays loaded.
impl<'a, R, M, E> Deref for Loaded<'a, R, M, E> {
    type Target = Arithmetic<'a, R, M>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// Whether the last `δ` of an inversion in R/3 says that there is an inverse.
fn reveal_invertibility(delta: i16) -> bool {
    !declassify(Fact::Invertibility, delta)
}

fn input<R: Ring, E: Element<R>>(poly: &E) -> Input<'_> {
    let rows = poly.storage().rows();
    if E::IS_SMALL {
        Input::Small(rows)
    } else {
        Input::Any(rows)
    }
}

/// The kernels would stop at the shorter of two slices, and say nothing.
#[track_caller]
fn check_len(bytes: &[u8], expected: usize) {
    assert!(bytes.len() == expected, "a slice of the wrong length");
}
