//! Encapsulation.

use kem::Ciphertext;
use rand_core::TryCryptoRng;
use sntrup_arith::internal::{Arithmetic, Fastest, Multiplier, Operand, zeroed};
use sntrup_arith::{Backend, Ring, Rq};

use super::encoding::prepare_h;
use crate::error::{Error, Item};
use crate::hash::{Hash, Pending, prefix};
use crate::keys::{EncapsulationKey, ParameterSet};
use crate::shared_secret::SharedSecret;

/// What encapsulation needs of a public key.
pub(crate) struct Recipient<'a, R: Ring> {
    h: &'a Operand<R>,
    /// `H(4, pk)`, which may still be under way.
    pk_hash: Pending<'a>,
}

impl<P: ParameterSet> EncapsulationKey<P> {
    pub(crate) fn recipient(&self) -> Recipient<'_, P::Ring> {
        Recipient {
            h: &self.h,
            pk_hash: Pending::finished(&self.hash),
        }
    }
}

/// The workspace for encapsulating to a key object.
pub(crate) struct Encapsulation<P: ParameterSet, M: Multiplier<P::Ring> = Fastest> {
    scratch: M::Scratch,
    slot: Rq<P::Ring>,
    packed_r: P::Packed,
    ct: P::CiphertextArray,
}

zeroed!(Encapsulation<P: ParameterSet, M: Multiplier<P::Ring>> { scratch, slot, packed_r, ct });

impl<P: ParameterSet, M: Multiplier<P::Ring>> Encapsulation<P, M> {
    pub(crate) fn run<R: TryCryptoRng + ?Sized>(
        &mut self,
        backend: Backend,
        Recipient { h, mut pk_hash }: Recipient<P::Ring>,
        rng: &mut R,
    ) -> Result<(&[u8], SharedSecret), R::Error> {
        let ring = &mut Arithmetic::<_, M>::new(backend, &mut self.scratch);
        let (packed_r, ct) = (self.packed_r.as_mut(), self.ct.as_mut());

        // r ← short
        ring.sample_short(|random| rng.try_fill_bytes(random), P::WEIGHT, packed_r)?;
        // ct = Round(h·r in R/q) ‖ confirmation
        let (rounded, confirmation) = ct.split_at_mut(ct.len() - size_of::<Hash>());
        encrypt(ring, &mut self.slot, h, packed_r, rounded);

        // Only the last bytes of the session hash depend on H(4, pk), so the rest runs beside it.
        let hasher = &mut ring.hasher();
        let r_hash = hasher.finish_beside(Pending::new(prefix::SECRET, [packed_r]), &mut pk_hash);
        let session = &mut Pending::new(prefix::SESSION, [&r_hash, rounded]);
        hasher.advance_beside(session, &mut pk_hash);

        // confirmation = H(2, H(3, small(r)) ‖ H(4, pk))
        let pk_hash = hasher.finish(&mut pk_hash);
        confirmation.copy_from_slice(&hasher.hash(prefix::CONFIRMATION, [&r_hash, &pk_hash]));
        // key = H(1, H(3, small(r)) ‖ ct)
        session.append(confirmation);
        let key = SharedSecret(hasher.finish(session));
        Ok((ct, key))
    }
}

/// Copies an encapsulation's ciphertext out of its workspace.
///
/// Outlined, because the guard allows for only one copy of a result beside the deepest frames.
#[inline(never)]
pub(crate) fn owned<P: ParameterSet, K>(ct: &[u8], key: K) -> (Ciphertext<P>, K) {
    let mut ciphertext = Ciphertext::<P>::default();
    ciphertext.copy_from_slice(ct);
    (ciphertext, key)
}

/// Writes the encoding of `Round(h·r in R/q)`.
pub(crate) fn encrypt<R: Ring>(
    ring: &mut Arithmetic<R, impl Multiplier<R>>,
    slot: &mut Rq<R>,
    h: &Operand<R>,
    packed_r: &[u8],
    rounded: &mut [u8],
) {
    let h_times_r = ring.load_packed(packed_r, slot).times(h, slot);
    ring.encode_rounded(h_times_r, rounded);
}

/// The workspace for encapsulating to a key's bytes.
pub(crate) struct EncapsulationFromBytes<P: ParameterSet, M: Multiplier<P::Ring> = Fastest> {
    encapsulation: Encapsulation<P, M>,
    h: Operand<P::Ring>,
}

zeroed!(EncapsulationFromBytes<P: ParameterSet, M: Multiplier<P::Ring>> { encapsulation, h });

impl<P: ParameterSet, M: Multiplier<P::Ring>> EncapsulationFromBytes<P, M> {
    /// [`encapsulate`](crate::encapsulate), in this workspace. The ciphertext stays in it.
    pub(crate) fn run(
        &mut self,
        backend: Backend,
        pk: &[u8],
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(&[u8], SharedSecret), Error> {
        Item::EncapsulationKey.check_len(pk, P::ENCAPSULATION_KEY_LEN)?;
        let work = &mut self.encapsulation;
        let ring = &mut Arithmetic::<_, M>::new(backend, &mut work.scratch);
        let recipient = Recipient {
            h: prepare_h(ring, &mut work.slot, pk, &mut self.h),
            pk_hash: Pending::new(prefix::PUBLIC_KEY, [pk]),
        };
        work.run(backend, recipient, rng)
            .map_err(|_| Error::Generator)
    }
}
