//! Decapsulation, with implicit rejection.

use ctutils::{CtAssign, CtEq};
use sntrup_arith::internal::{Arithmetic, Fastest, Hasher, Multiplier, Operand, zeroed};
use sntrup_arith::{Backend, Ring};

use super::encapsulation::encrypt;
use super::encoding::{Parts, is_mismatch, prepare_three_f, prepare_v};
use super::polynomials::Polynomials;
use crate::error::{Damage, Error, Item};
use crate::hash::{Hash, Pending, prefix};
use crate::keys::{DecapsulationKey, ParameterSet};
use crate::shared_secret::SharedSecret;

/// The workspace for decapsulating with a key object.
pub(crate) struct Decapsulation<P: ParameterSet, M: Multiplier<P::Ring> = Fastest> {
    scratch: M::Scratch,
    slots: Polynomials<P::Ring>,
    packed_r: P::Packed,
    expected: P::CiphertextArray,
}

zeroed!(Decapsulation<P: ParameterSet, M: Multiplier<P::Ring>> {
    scratch, slots, packed_r, expected
});

impl<P: ParameterSet, M: Multiplier<P::Ring>> Decapsulation<P, M> {
    /// Decapsulates a ciphertext of the right length. Neither choice in it takes a branch.
    ///
    /// `passenger` is any other hash, which advances beside this operation's.
    fn open(
        &mut self,
        backend: Backend,
        key: &mut impl SecretKey<P::Ring, M>,
        ct: &[u8],
        passenger: &mut Pending,
    ) -> Hash {
        let ring = &mut Arithmetic::new(backend, &mut self.scratch);
        let slots = &mut self.slots;
        let (packed_r, expected) = (self.packed_r.as_mut(), self.expected.as_mut());

        // e = (3f·c in R/q) mod 3
        let c = ring.decode_rounded(&ct[..ct.len() - size_of::<Hash>()], &mut slots.rq);
        let three_f = key.three_f(ring);
        let e = ring.load(c).times(three_f, &mut slots.r3);

        // r = e·v in R/3, or w ones and then zeros if that is not short
        let v = key.v(ring);
        let r = ring.load(e).times(v, &mut slots.r3);
        let is_not_short = ring.weight(r).ct_ne(&(P::WEIGHT as i16));
        ring.pack(r, packed_r);
        packed_r.ct_assign(P::FIRST_SHORT.as_ref(), is_not_short);

        // The ciphertext is valid if it is Round(h·r in R/q) ‖ H(2, H(3, small(r)) ‖ H(4, pk)).
        let (rounded, confirmation) = expected.split_at_mut(ct.len() - size_of::<Hash>());
        let h = key.h(ring);
        encrypt(ring, &mut slots.rq, h, packed_r, rounded);
        let hasher = &mut ring.hasher();
        let r_hash = hasher.finish_beside(Pending::new(prefix::SECRET, [packed_r]), passenger);
        confirmation.copy_from_slice(&hasher.hash(prefix::CONFIRMATION, [&r_hash, key.pk_hash()]));
        let is_valid = expected.ct_eq(ct);

        // key = H(1, H(3, small(r)) ‖ ct) if it is valid, and H(0, H(3, ρ) ‖ ct) if not
        let (mut outcome, mut secret) = (prefix::REJECTION, key.rho_hash(hasher));
        outcome.ct_assign(&prefix::SESSION, is_valid);
        secret.ct_assign(&r_hash, is_valid);
        hasher.finish_beside(Pending::new(outcome, [&secret, ct]), passenger)
    }
}

impl<P: ParameterSet> Decapsulation<P> {
    /// [`DecapsulationKey::decapsulate_secret`], in this workspace.
    pub(crate) fn run(
        &mut self,
        backend: Backend,
        key: &DecapsulationKey<P>,
        ct: &[u8],
    ) -> Result<SharedSecret, Error> {
        Item::Ciphertext.check_len(ct, P::CIPHERTEXT_LEN)?;
        Ok(SharedSecret(self.open_with(backend, key, ct)))
    }

    /// [`open`](Self::open) with a key object, which has no hash left to check.
    pub(crate) fn open_with(
        &mut self,
        backend: Backend,
        mut key: &DecapsulationKey<P>,
        ct: &[u8],
    ) -> Hash {
        let nothing = &mut Pending::finished(&key.public.hash);
        self.open(backend, &mut key, ct, nothing)
    }
}

/// The workspace for decapsulating with a key's bytes.
pub(crate) struct DecapsulationFromBytes<P: ParameterSet, M: Multiplier<P::Ring> = Fastest> {
    decapsulation: Decapsulation<P, M>,
    slots: Polynomials<P::Ring>,
    operand: Operand<P::Ring>,
    /// Waits here until the key has passed its last check.
    secret: Hash,
}

zeroed!(DecapsulationFromBytes<P: ParameterSet, M: Multiplier<P::Ring>> {
    decapsulation, slots, operand, secret
});

impl<P: ParameterSet, M: Multiplier<P::Ring>> DecapsulationFromBytes<P, M> {
    /// [`decapsulate`](crate::decapsulate), in this workspace.
    pub(crate) fn run(
        &mut self,
        backend: Backend,
        sk: &[u8],
        ct: &[u8],
    ) -> Result<SharedSecret, Error> {
        let ring = &Arithmetic::<_, M>::new(backend, &mut self.decapsulation.scratch);
        let parts = Parts::checked::<P>(ring, &mut self.slots, sk)?;
        let key = &mut EncodedKey {
            parts,
            slots: &mut self.slots,
            operand: &mut self.operand,
            is_mismatch: true,
        };
        // The stored hash is checked last, since it costs least beside the other hashes.
        let pk_hash = &mut Pending::new(prefix::PUBLIC_KEY, [parts.pk]);
        if ct.len() == P::CIPHERTEXT_LEN {
            self.secret = self.decapsulation.open(backend, key, ct, pk_hash);
        } else {
            // A damaged key is reported first.
            let ring = &mut Arithmetic::<_, M>::new(backend, &mut self.decapsulation.scratch);
            key.three_f(ring);
            key.v(ring);
        }
        let ring = &mut Arithmetic::<_, M>::new(backend, &mut self.decapsulation.scratch);
        // An error that `?` copies could bring stale bytes of this frame along in its padding.
        if ring.hasher().finish(pk_hash) != parts.pk_hash {
            return Err(Error::DamagedKey(Damage::Hash));
        }
        if key.is_mismatch {
            return Err(Error::DamagedKey(Damage::Mismatch));
        }
        Item::Ciphertext.check_len(ct, P::CIPHERTEXT_LEN)?;
        Ok(SharedSecret(self.secret))
    }
}

/// What decapsulation asks of a key. It needs one polynomial at a time, in this order.
trait SecretKey<R: Ring, M: Multiplier<R>> {
    fn three_f(&mut self, ring: &mut Arithmetic<R, M>) -> &Operand<R>;
    fn v(&mut self, ring: &mut Arithmetic<R, M>) -> &Operand<R>;
    fn h(&mut self, ring: &Arithmetic<R, M>) -> &Operand<R>;
    fn pk_hash(&self) -> &[u8];
    fn rho_hash(&self, hasher: &mut Hasher) -> Hash;
}

/// A key object has everything ready.
impl<P: ParameterSet> SecretKey<P::Ring, Fastest> for &DecapsulationKey<P> {
    fn three_f(&mut self, _: &mut Arithmetic<P::Ring>) -> &Operand<P::Ring> {
        &self.three_f
    }

    fn v(&mut self, _: &mut Arithmetic<P::Ring>) -> &Operand<P::Ring> {
        &self.v
    }

    fn h(&mut self, _: &Arithmetic<P::Ring>) -> &Operand<P::Ring> {
        &self.public.h
    }

    fn pk_hash(&self) -> &[u8] {
        &self.public.hash
    }

    fn rho_hash(&self, _: &mut Hasher) -> Hash {
        self.rho_hash
    }
}

/// A key's bytes, and room to prepare one of its polynomials.
///
/// It checks the key on the way, while `3f` and `v` are prepared anyway.
struct EncodedKey<'a, R: Ring> {
    parts: Parts<'a>,
    slots: &'a mut Polynomials<R>,
    operand: &'a mut Operand<R>,
    is_mismatch: bool,
}

impl<R: Ring, M: Multiplier<R>> SecretKey<R, M> for EncodedKey<'_, R> {
    /// Leaves `g` and `h` in the slots.
    fn three_f(&mut self, ring: &mut Arithmetic<R, M>) -> &Operand<R> {
        let three_f = prepare_three_f(ring, self.slots, self.parts.f, self.operand);
        let h = ring.decode(self.parts.pk, &mut self.slots.rq);
        ring.load(h).times(three_f, &mut self.slots.r3);
        three_f
    }

    fn v(&mut self, ring: &mut Arithmetic<R, M>) -> &Operand<R> {
        let slot = &mut self.slots.r3;
        let mut loaded_g = ring.load(slot);
        let v = prepare_v(&loaded_g, slot, self.parts.v, self.operand);
        let g_times_v = loaded_g.times(v, slot);
        self.is_mismatch = is_mismatch(ring, g_times_v);
        v
    }

    fn h(&mut self, ring: &Arithmetic<R, M>) -> &Operand<R> {
        let h = &self.slots.rq;
        ring.prepare(h, self.operand)
    }

    fn pk_hash(&self) -> &[u8] {
        self.parts.pk_hash
    }

    fn rho_hash(&self, hasher: &mut Hasher) -> Hash {
        hasher.hash(prefix::SECRET, [self.parts.rho])
    }
}
