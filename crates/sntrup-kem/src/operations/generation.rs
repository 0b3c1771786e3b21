//! Key generation, for any number of keys that share one inversion in each ring.
//!
//! This is Algorithm 1 of "OpenSSLNTRU: Faster post-quantum TLS key exchange", and a lone key is a
//! batch of one. To invert `a₀, …, aₙ`, walk out through the products `bᵢ = bᵢ₋₁·aᵢ`, and invert the
//! last. Then walk back: with `tᵢ = 1/bᵢ`, the inverse of `aᵢ` is `tᵢ·bᵢ₋₁`, and `tᵢ₋₁ = tᵢ·aᵢ`.
//!
//! In R/q the walk starts from a secret random `a₀`, which blinds the product. That can then be
//! inverted in variable time.

use core::slice;

use rand_core::TryCryptoRng;
use sntrup_arith::internal::{Arithmetic, Fastest, Multiplier, Operand, wipe, zeroed};
use sntrup_arith::{Backend, R3, Rq};

use super::encoding::prepare_three_f;
use super::polynomials::Polynomials;
use crate::error::Failure;
use crate::hash::prefix;
use crate::keys::{DecapsulationKey, ParameterSet};

/// At most one `g` in twenty is not invertible, so a working generator fails this many times in a
/// row with probability below 2⁻²⁷⁶.
const MAX_ATTEMPTS: usize = 64;

/// Says whether to keep a `g` that has just been drawn.
type Test<R, M> = fn(&mut Arithmetic<R, M>, &mut R3<R>) -> bool;

/// What must last from the walk out to the walk back waits in the unfinished key, in the room of a
/// value that is not yet known. So a batch needs no memory beyond its keys.
impl<P: ParameterSet> DecapsulationKey<P> {
    /// `g`, until it has gone into the numerator.
    fn g(&mut self) -> &mut Operand<P::Ring> {
        &mut self.public.h
    }

    /// `g·bᵢ₋₁` in R/q, until `h` is known.
    fn numerator(&mut self) -> &mut Operand<P::Ring> {
        &mut self.public.h
    }

    /// `bᵢ₋₁` in R/3, until `v` is known.
    fn previous_b(&mut self) -> &mut Operand<P::Ring> {
        &mut self.v
    }
}

/// The workspace for generating keys.
#[expect(missing_debug_implementations, reason = "secret")]
pub struct Generation<P: ParameterSet, M: Multiplier<P::Ring> = Fastest> {
    scratch: M::InversionScratch,
    /// A key's `g` and `3f`, and then the products `b`.
    products: Polynomials<P::Ring>,
    spare: Rq<P::Ring>,
}

zeroed!(Generation<P: ParameterSet, M: Multiplier<P::Ring>> { scratch, products, spare });

impl<P: ParameterSet, M: Multiplier<P::Ring>> Generation<P, M> {
    /// Overwrites `key` with a new key. A program that calls only this carries no code for batches.
    ///
    /// # Errors
    ///
    /// As for [`DecapsulationKey::try_from_rng`]. The caller must then drop `key`.
    pub fn run_alone<R: TryCryptoRng + ?Sized>(
        &mut self,
        backend: Backend,
        key: &mut DecapsulationKey<P>,
        rng: &mut R,
    ) -> Result<(), Failure<R::Error>> {
        let ring = &mut Arithmetic::<_, M>::new(backend, &mut self.scratch);
        // v = 1/g in R/3, and finding it is the test.
        let invert: Test<_, _> = |ring, g| ring.invert_random_mod_3(g).is_some();
        let v = sample(ring, key, rng, invert, &mut self.products, &mut self.spare)?;
        set_v(ring, key, v);
        self.finish(backend, slice::from_mut(key));
        Ok(())
    }

    /// Overwrites `keys` with new keys, which are the same however they are split among calls.
    ///
    /// # Errors
    ///
    /// As for [`DecapsulationKey::try_from_rng`], and [`Failure::Fault`] if the machine
    /// miscalculates. The caller must then drop all of `keys`.
    pub fn run<R: TryCryptoRng + ?Sized>(
        &mut self,
        backend: Backend,
        keys: &mut [DecapsulationKey<P>],
        rng: &mut R,
    ) -> Result<(), Failure<R::Error>> {
        self.attempt(backend, keys, rng, |ring, g| ring.is_invertible(g))
    }

    /// [`run`](Self::run), for a generator whose bytes nobody will see again.
    ///
    /// The keys have the same distribution, but not every `g` is tested in full. The inversion of
    /// their product tests them all, and a batch that fails there is thrown away.
    ///
    /// # Errors
    ///
    /// As for that method.
    pub fn run_unrepeatably<R: TryCryptoRng + ?Sized>(
        &mut self,
        backend: Backend,
        keys: &mut [DecapsulationKey<P>],
        rng: &mut R,
    ) -> Result<(), Failure<R::Error>> {
        match self.attempt(backend, keys, rng, |ring, g| ring.is_likely_invertible(g)) {
            Err(Failure::Fault) => self.run(backend, keys, rng),
            outcome => outcome,
        }
    }

    /// [`run_unrepeatably`](Self::run_unrepeatably), on one fresh seed from the operating system.
    ///
    /// # Errors
    ///
    /// As for that method.
    #[cfg(feature = "getrandom")]
    pub fn run_on_system(
        &mut self,
        keys: &mut [DecapsulationKey<P>],
    ) -> Result<(), crate::error::Error> {
        let backend = Backend::detect();
        let outcome = crate::expansion::Expansion::with(backend, crate::entropy::fill, |rng| {
            self.run_unrepeatably(backend, keys, rng)
        });
        Ok(outcome.map_err(Failure::Generator)??)
    }

    fn attempt<R: TryCryptoRng + ?Sized>(
        &mut self,
        backend: Backend,
        keys: &mut [DecapsulationKey<P>],
        rng: &mut R,
        test: Test<P::Ring, M>,
    ) -> Result<(), Failure<R::Error>> {
        let (others, origin) = match keys {
            [] => return Ok(()),
            [key] => return self.run_alone(backend, key, rng),
            [others @ .., origin] => (others, origin),
        };
        let ring = &mut Arithmetic::<_, M>::new(backend, &mut self.scratch);
        for key in others.iter_mut() {
            sample(ring, key, rng, test, &mut self.products, &mut self.spare)?;
        }
        // The walk in R/3 starts from the key that is sampled last, whose `g` is still at hand.
        let g = sample(ring, origin, rng, test, &mut self.products, &mut self.spare)?;

        // v = 1/g in R/3
        let v = find_every_v(ring, others, g).ok_or(Failure::Fault)?;
        set_v(ring, origin, v);
        self.finish(backend, keys);
        Ok(())
    }

    /// Completes keys that have their randomness and their `v`.
    fn finish(&mut self, backend: Backend, keys: &mut [DecapsulationKey<P>]) {
        let ring = &mut Arithmetic::<_, M>::new(backend, &mut self.scratch);
        let (products, spare) = (&mut self.products, &mut self.spare);
        // H(3, ρ)
        let rhos = keys
            .iter_mut()
            .map(|key| (key.rho.as_ref(), &mut key.rho_hash));
        ring.hasher().hash_each(prefix::SECRET, rhos);
        // h = g/3f in R/q
        let u = sample_blind(ring, keys, &mut products.rq);
        find_every_h(ring, keys, u, spare);
        // H(4, pk)
        let publics = keys.iter_mut().map(|key| &mut key.public);
        let pks = publics.map(|public| (public.encoded.as_ref(), &mut public.hash));
        ring.hasher().hash_each(prefix::PUBLIC_KEY, pks);

        // A key object always serves the default multiplier.
        if !M::IS_DEFAULT {
            let ring = &Arithmetic::<_, Fastest>::new(backend, &mut self.scratch);
            for key in keys {
                prepare_three_f(ring, products, key.packed_f.as_ref(), &mut key.three_f);
            }
        }
    }
}

/// Draws all of a key's randomness, and leaves `g` and `3f` in it. Returns what `test` left of `g`.
fn sample<'o, P: ParameterSet, M: Multiplier<P::Ring>, R: TryCryptoRng + ?Sized>(
    ring: &mut Arithmetic<P::Ring, M>,
    key: &mut DecapsulationKey<P>,
    rng: &mut R,
    test: Test<P::Ring, M>,
    slots: &'o mut Polynomials<P::Ring>,
    spare: &mut Rq<P::Ring>,
) -> Result<&'o mut R3<P::Ring>, Failure<R::Error>> {
    let mut draw = |random: &mut [u8]| rng.try_fill_bytes(random).map_err(Failure::Generator);

    // g ← small, until it is invertible in R/3
    let mut attempts = 0..MAX_ATTEMPTS;
    loop {
        (attempts.next()).ok_or(Failure::Stuck)?;
        let g = ring.sample_small(&mut draw, &mut slots.r3)?;
        ring.prepare(g, key.g());
        if test(ring, g) {
            break;
        }
    }

    // f ← short
    ring.sample_short(&mut draw, P::WEIGHT, key.packed_f.as_mut())?;
    let f = ring.unpack(key.packed_f.as_ref(), spare);
    let three_f = ring.triple(f, &mut slots.rq);
    ring.prepare(three_f, &mut key.three_f);

    // ρ ← bytes
    draw(key.rho.as_mut())?;
    Ok(&mut slots.r3)
}

/// Inverts every `g` in R/3, if it can. `b` is the origin's `g`, and is returned as its `v`.
fn find_every_v<'b, P: ParameterSet, M: Multiplier<P::Ring>>(
    ring: &mut Arithmetic<P::Ring, M>,
    others: &mut [DecapsulationKey<P>],
    b: &'b mut R3<P::Ring>,
) -> Option<&'b mut R3<P::Ring>> {
    for key in others.iter_mut().rev() {
        let mut loaded_b = ring.load(b);
        loaded_b.save(key.previous_b());
        // bᵢ = bᵢ₋₁·g
        loaded_b.times(key.g(), b);
    }

    // If each g passed the full test, only a fault can make their product fail to invert.
    let t = ring.invert_random_mod_3(b)?;

    for key in others {
        let mut loaded_t = ring.load(t);
        // v = tᵢ·bᵢ₋₁, in the slot that loading t has freed
        let v = loaded_t.times(key.previous_b(), t);
        set_v(&loaded_t, key, v);
        // tᵢ₋₁ = tᵢ·g
        loaded_t.times(key.g(), t);
    }
    // v = t₀
    Some(t)
}

fn set_v<P: ParameterSet>(
    ring: &Arithmetic<P::Ring, impl Multiplier<P::Ring>>,
    key: &mut DecapsulationKey<P>,
    v: &R3<P::Ring>,
) {
    ring.pack(v, key.packed_v.as_mut());
    ring.prepare_for_key(v, &mut key.v);
}

/// The blind `u` of [`Fact::BlindedProduct`](sntrup_arith::internal::Fact::BlindedProduct).
///
/// It depends on every `ρ`, so that whoever gets one key of a batch learns nothing of the others. It
/// depends on an `f` too, so that it is no worse for a `ρ` that has leaked or been used before. As much
/// of that as fits one block of the hash has over 250 bits of min-entropy.
fn sample_blind<'o, P: ParameterSet>(
    ring: &mut Arithmetic<P::Ring, impl Multiplier<P::Ring>>,
    keys: &[DecapsulationKey<P>],
    out: &'o mut Rq<P::Ring>,
) -> &'o mut Rq<P::Ring> {
    /// What one block of SHA-512 has room for, beside the prefix and the sum.
    const OF_F: usize = 111 - 1 - 32;

    let mut sum = [0u8; 32];
    for key in keys {
        for (sum, byte) in sum.iter_mut().zip(&key.rho_hash) {
            *sum = sum.wrapping_add(*byte);
        }
    }
    let mut seed = ring
        .hasher()
        .hash(prefix::BLIND, [&sum, &keys[0].packed_f.as_ref()[..OF_F]]);
    let u = ring.sample_blind(&seed, out);
    wipe(&mut sum);
    wipe(&mut seed);
    u
}

/// Divides every `g` by its `3f` in R/q. On entry `b` is the blind, which each numerator cancels.
fn find_every_h<P: ParameterSet, M: Multiplier<P::Ring>>(
    ring: &mut Arithmetic<P::Ring, M>,
    keys: &mut [DecapsulationKey<P>],
    b: &mut Rq<P::Ring>,
    spare: &mut Rq<P::Ring>,
) {
    for key in keys.iter_mut().rev() {
        let mut loaded_b = ring.load(b);
        // numerator = g·bᵢ₋₁, now while bᵢ₋₁ is loaded
        let numerator = loaded_b.times(key.g(), spare);
        // bᵢ = bᵢ₋₁·3f
        loaded_b.times(&key.three_f, b);
        ring.prepare(numerator, key.numerator());
    }

    // R/q is a field, no f is zero, and a blind is zero with probability 1/qᵖ.
    let t = ring.invert_blinded(b, spare);
    let (h_slot, count) = (b, keys.len());

    for (i, key) in keys.iter_mut().enumerate() {
        let mut loaded_t = ring.load(t);
        // h = tᵢ·g·bᵢ₋₁
        let h = loaded_t.times(key.numerator(), h_slot);
        if i + 1 < count {
            // tᵢ₋₁ = tᵢ·3f
            loaded_t.times(&key.three_f, t);
        }
        ring.encode(h, key.public.encoded.as_mut());
        ring.prepare_for_key(h, &mut key.public.h);
    }
}
