//! Sampling and key generation.

use kem::Generate;
use rand_core::{CryptoRng, TryCryptoRng};
use sntrup_arith::internal::{self as arith, Multiplier, Spectrum};
use sntrup_arith::{Backend, R3, Rq};

use crate::hash::{hash, prefix};
use crate::parameters::Bytes;
use crate::{DecapsulationKey, EncapsulationKey, Error, ParameterSet};

/// At most one `g` in twenty is not invertible, so a working generator fails this many times in a
/// row with probability below 2⁻²⁷⁶.
const MAX_ATTEMPTS: usize = 64;

impl<P: ParameterSet> DecapsulationKey<P> {
    /// Generates a key.
    ///
    /// # Errors
    ///
    /// [`Error::Generator`] if `rng` fails, and [`Error::StuckGenerator`] if it gives 64 unusable
    /// polynomials in a row. This is no test of its quality: a predictable generator usually gives
    /// a predictable key and no error.
    pub fn try_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, Error> {
        Self::try_from_rng_on(Backend::detect(), rng)
    }

    #[doc(hidden)]
    pub fn try_from_rng_on<R: TryCryptoRng + ?Sized>(
        backend: Backend,
        rng: &mut R,
    ) -> Result<Self, Error> {
        Self::generate_then(backend, rng, |key| Ok(key?.duplicate()))
    }

    /// Generates a key and lets `finish` copy it, below the stack that is wiped. Reshaping the result
    /// any later would leave a copy of the key behind.
    #[inline(always)]
    fn generate_then<R: TryCryptoRng + ?Sized, T>(
        backend: Backend,
        rng: &mut R,
        finish: impl FnOnce(Result<&Self, Failure<R::Error>>) -> T,
    ) -> T {
        P::wiping_key_stack(|| {
            let mut key = Self::blank();
            // Wiped first, or the padding in the result could carry off what was on the stack.
            let outcome = P::wiping_generation_stack(|| key.generate_in_place(backend, rng));
            outlined(|| finish(outcome.map(|()| &key)))
        })
    }

    /// [`kem::Kem::generate_keypair_from_rng`].
    #[inline(always)]
    pub(crate) fn generate_pair<R: CryptoRng + ?Sized>(rng: &mut R) -> (Self, EncapsulationKey<P>) {
        Self::generate_then(Backend::detect(), rng, |key| {
            let Ok(key) = key.map_err(Failure::into_generator_error);
            (key.duplicate(), key.public.clone())
        })
    }

    fn generate_in_place<R: TryCryptoRng + ?Sized>(
        &mut self,
        backend: Backend,
        rng: &mut R,
    ) -> Result<(), Failure<R::Error>> {
        let (mut g, mut three_f) = (R3::zero(), Rq::zero());
        let mut draft = Draft::of(backend, self);
        draft.sample(rng, &mut g, &mut three_f)?;

        let (mut v, mut inverse) = (R3::zero(), Rq::zero());
        arith::invert_mod_3(backend, &g, &mut v);
        draft.set_v(&v);
        arith::invert_mod_q(backend, &three_f, &mut inverse);
        draft.divide_g(&mut inverse);

        hash_drafts(backend, core::slice::from_mut(self));
        Ok(())
    }
}

/// Lets the copies made in `body` share their stack with the inversion's scratch space.
#[inline(never)]
pub fn outlined<T>(body: impl FnOnce() -> T) -> T {
    body()
}

impl<P: ParameterSet> Generate for DecapsulationKey<P> {
    /// # Panics
    ///
    /// If `rng` is stuck. This trait can report only the generator's own errors, and no key from
    /// such a generator is safe. [`DecapsulationKey::try_from_rng`] returns an error instead.
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Self::generate_then(Backend::detect(), rng, |key| {
            Ok(key.map_err(Failure::into_generator_error)?.duplicate())
        })
    }

    /// # Panics
    ///
    /// If `rng` is stuck, as above.
    fn generate_from_rng<R: CryptoRng + ?Sized>(rng: &mut R) -> Self {
        Self::generate_then(Backend::detect(), rng, |key| {
            let Ok(key) = key.map_err(Failure::into_generator_error);
            key.duplicate()
        })
    }

    #[cfg(feature = "getrandom")]
    fn try_generate() -> Result<Self, getrandom::Error> {
        Self::try_generate_from_rng(&mut crate::SystemRng)
    }

    /// # Panics
    ///
    /// If the operating system gives no randomness.
    #[cfg(feature = "getrandom")]
    fn generate() -> Self {
        Self::generate_from_rng(&mut rand_core::UnwrapErr(crate::SystemRng))
    }
}

/// Why sampling stopped.
#[derive(Debug)]
pub enum Failure<E> {
    Generator(E),
    Stuck,
}

impl<E> Failure<E> {
    /// For the `kem` traits, which have no way to report a stuck generator.
    fn into_generator_error(self) -> E {
        match self {
            Self::Generator(error) => error,
            Self::Stuck => panic!("{}", Error::StuckGenerator),
        }
    }
}

impl<E> From<Failure<E>> for Error {
    fn from(failure: Failure<E>) -> Self {
        match failure {
            Failure::Generator(_) => Self::Generator,
            Failure::Stuck => Self::StuckGenerator,
        }
    }
}

/// A key being built in place. Its three spectra serve as scratch space until they are set.
///
/// The steps are [`sample`](Self::sample), [`set_v`](Self::set_v), [`set_h`](Self::set_h) and
/// [`hash_drafts`].
#[expect(missing_debug_implementations, reason = "secret")]
pub struct Draft<'a, P: ParameterSet> {
    backend: Backend,
    key: &'a mut DecapsulationKey<P>,
}

impl<'a, P: ParameterSet> Draft<'a, P> {
    /// A place to build a key in.
    #[inline(always)]
    pub fn blank() -> DecapsulationKey<P> {
        DecapsulationKey::blank()
    }

    /// A copy of `key`, for a caller that wipes the stack itself.
    #[inline(always)]
    pub fn copy(key: &DecapsulationKey<P>) -> DecapsulationKey<P> {
        key.duplicate()
    }

    /// Works on `key`.
    pub fn of(backend: Backend, key: &'a mut DecapsulationKey<P>) -> Self {
        Self { backend, key }
    }

    /// Draws all of a key's randomness, and evaluates `3f` and `g`. Both are also written out.
    ///
    /// # Errors
    ///
    /// If `rng` fails or is stuck.
    #[inline(never)]
    pub fn sample<R: TryCryptoRng + ?Sized>(
        &mut self,
        rng: &mut R,
        g: &mut R3<P::Ring>,
        three_f: &mut Rq<P::Ring>,
    ) -> Result<(), Failure<R::Error>> {
        let (backend, key) = (self.backend, &mut *self.key);
        sample_invertible::<P, R>(backend, rng, g)?;
        sample_short::<P, R>(backend, rng, &mut key.packed_f).map_err(Failure::Generator)?;
        rng.try_fill_bytes(key.rho.as_mut())
            .map_err(Failure::Generator)?;

        let mut f = R3::zero();
        arith::unpack(backend, key.packed_f.as_ref(), &mut f);
        arith::triple(backend, &f, three_f);
        key.three_f.evaluate(backend, three_f);
        key.public.h.evaluate(backend, g);
        Ok(())
    }

    /// The spectrum of `3f`.
    pub fn three_f(&self) -> &Spectrum<P::Ring> {
        &self.key.three_f
    }

    /// The numerator of `h`, which starts as `g`.
    pub fn numerator(&self) -> &Spectrum<P::Ring> {
        &self.key.public.h
    }

    /// Replaces the numerator.
    pub fn set_numerator(&mut self, numerator: &Rq<P::Ring>) {
        self.key.public.h.evaluate(self.backend, numerator);
    }

    /// What [`keep`](Self::keep) stored. It lasts until [`set_v`](Self::set_v).
    pub fn kept(&self) -> &Spectrum<P::Ring> {
        &self.key.v
    }

    /// Stores the polynomial that `multiplier` has loaded.
    pub fn keep(&mut self, multiplier: &Multiplier<P::Ring>) {
        multiplier.save(&mut self.key.v);
    }

    /// Stores `v = 1/g`.
    pub fn set_v(&mut self, v: &R3<P::Ring>) {
        arith::pack(self.backend, v, self.key.packed_v.as_mut());
        self.key.v.evaluate(self.backend, v);
    }

    /// Stores `h = g/3f`.
    pub fn set_h(&mut self, h: &Rq<P::Ring>) {
        arith::encode(self.backend, h, &mut self.key.public.encoded);
        self.set_numerator(h);
    }

    /// Turns `1/3f` into `h`, and stores it. Outlined to share its stack with the inversion's.
    #[inline(never)]
    fn divide_g(&mut self, inverse: &mut Rq<P::Ring>) {
        let mut multiplier = Multiplier::new(self.backend);
        multiplier.load(inverse);
        multiplier.multiply(self.numerator(), inverse);
        self.set_h(inverse);
    }
}

/// Finishes keys by hashing their public keys and their `ρ`, four at a time.
pub fn hash_drafts<P: ParameterSet>(backend: Backend, keys: &mut [DecapsulationKey<P>]) {
    let (fours, rest) = keys.as_chunks_mut::<4>();
    for four in fours {
        let public = four.each_ref().map(|key| key.public.as_bytes());
        let public = arith::sha512x4(backend, prefix::PUBLIC_KEY, public);
        let rho = four.each_ref().map(|key| key.rho.as_ref());
        let rho = arith::sha512x4(backend, prefix::SECRET, rho);
        for (i, key) in four.iter_mut().enumerate() {
            (key.public.hash, key.rho_hash) = (public[i], rho[i]);
        }
    }
    for key in rest {
        key.public.hash = hash(prefix::PUBLIC_KEY, &[key.public.as_bytes()]);
        key.rho_hash = hash(prefix::SECRET, &[key.rho.as_ref()]);
    }
}

#[inline(never)]
fn sample_invertible<P: ParameterSet, R: TryCryptoRng + ?Sized>(
    backend: Backend,
    rng: &mut R,
    g: &mut R3<P::Ring>,
) -> Result<(), Failure<R::Error>> {
    let mut random = P::Random::ZERO;
    for _ in 0..MAX_ATTEMPTS {
        rng.try_fill_bytes(random.as_mut())
            .map_err(Failure::Generator)?;
        arith::sample_small(backend, random.as_ref(), g);
        if arith::is_invertible(backend, g) {
            return Ok(());
        }
    }
    Err(Failure::Stuck)
}

/// Draws a short polynomial, packed.
#[inline(never)]
pub(crate) fn sample_short<P: ParameterSet, R: TryCryptoRng + ?Sized>(
    backend: Backend,
    rng: &mut R,
    out: &mut P::Packed,
) -> Result<(), R::Error> {
    let mut random = P::Random::ZERO;
    rng.try_fill_bytes(random.as_mut())?;
    arith::sample_short::<P::Ring>(backend, random.as_ref(), P::WEIGHT, out.as_mut());
    Ok(())
}
