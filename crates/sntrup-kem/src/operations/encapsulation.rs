//! Encapsulation.

use kem::Ciphertext;
use rand_core::TryCryptoRng;
use sntrup_arith::internal::{Arithmetic, Multiplier, Operand, Toom, zeroed};
use sntrup_arith::{Backend, Ring, Rq};

use super::encoding::prepare_h;
use crate::error::{Error, Item};
use crate::hash::{Hash, hash, prefix};
use crate::keys::{EncapsulationKey, ParameterSet};
use crate::shared_secret::SharedSecret;

/// What sealing needs of a public key.
#[derive(Clone, Copy)]
pub(crate) struct Recipient<'a, R: Ring> {
    pub(crate) h: &'a Operand<R>,
    /// `H(4, pk)`.
    pub(crate) pk_hash: &'a [u8],
}

impl<'a, P: ParameterSet> From<&'a EncapsulationKey<P>> for Recipient<'a, P::Ring> {
    fn from(key: &'a EncapsulationKey<P>) -> Self {
        Self {
            h: &key.h,
            pk_hash: &key.hash,
        }
    }
}

/// The workspace for encapsulating to a key object.
pub(crate) struct Encapsulation<P: ParameterSet, M: Multiplier<P::Ring> = Toom> {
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
        recipient: Recipient<P::Ring>,
        rng: &mut R,
    ) -> Result<(&[u8], SharedSecret), R::Error> {
        let ring = &mut Arithmetic::<_, M>::new(backend, &mut self.scratch);
        let (packed_r, ct) = (self.packed_r.as_mut(), self.ct.as_mut());

        // r ← short
        ring.sample_short(|random| rng.try_fill_bytes(random), P::WEIGHT, packed_r)?;
        // ct = Seal(r)
        let r_hash = seal(ring, &mut self.slot, recipient, packed_r, ct);
        // key = H(1, H(3, small(r)) ‖ ct)
        let key = SharedSecret(hash(prefix::SESSION, &[&r_hash, ct]));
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

/// Writes `Seal(r)` to `ct`, and returns `H(3, small(r))`.
pub(crate) fn seal<R: Ring>(
    ring: &mut Arithmetic<R, impl Multiplier<R>>,
    slot: &mut Rq<R>,
    Recipient { h, pk_hash }: Recipient<R>,
    packed_r: &[u8],
    ct: &mut [u8],
) -> Hash {
    let (rounded, confirmation) = ct.split_at_mut(ct.len() - size_of::<Hash>());

    // rounded = Round(h·r in R/q)
    let r = ring.unpack(packed_r, slot);
    let h_times_r = ring.load(r).times(h, slot);
    ring.encode_rounded(h_times_r, rounded);

    // confirmation = H(2, H(3, small(r)) ‖ H(4, pk))
    let r_hash = hash(prefix::SECRET, &[packed_r]);
    confirmation.copy_from_slice(&hash(prefix::CONFIRMATION, &[&r_hash, pk_hash]));
    r_hash
}

/// The workspace for encapsulating to a key's bytes.
#[expect(missing_debug_implementations, reason = "secret")]
pub struct EncapsulationFromBytes<P: ParameterSet, M: Multiplier<P::Ring> = Toom> {
    encapsulation: Encapsulation<P, M>,
    h: Operand<P::Ring>,
}

zeroed!(EncapsulationFromBytes<P: ParameterSet, M: Multiplier<P::Ring>> { encapsulation, h });

impl<P: ParameterSet, M: Multiplier<P::Ring>> EncapsulationFromBytes<P, M> {
    /// [`encapsulate`](crate::encapsulate), in this workspace. The ciphertext stays in it.
    ///
    /// # Errors
    ///
    /// As for that function.
    pub fn run(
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
            pk_hash: &hash(prefix::PUBLIC_KEY, &[pk]),
        };
        work.run(backend, recipient, rng)
            .map_err(|_| Error::Generator)
    }
}
