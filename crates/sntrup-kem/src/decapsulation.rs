//! Secret keys, their encoding, and decapsulation.

use core::fmt;

use ctutils::{Choice, CtAssign, CtEq};
use kem::{
    Ciphertext, Decapsulate, Decapsulator, InvalidKey, Key, KeyExport, KeySizeUser, SharedKey,
    TryKeyInit,
};
use sntrup_arith::internal::{self as arith, Fact, Multiplier, Spectrum, declassify};
use sntrup_arith::{Backend, R3, Ring, Rq};
use zeroize::{Zeroize, ZeroizeOnDrop, zeroize_bytes};

use crate::hash::{Hash, hash, prefix};
use crate::parameters::Bytes;
use crate::{Damage, EncapsulationKey, Error, Item, ParameterSet, SharedSecret};

/// A secret key, with its public key.
///
/// It is wiped on drop and prints nothing secret. It keeps three polynomials ready for
/// multiplication, so it is large: 11 KB for sntrup761. Moving it leaves a copy behind that no drop
/// wipes, so pass it by reference or keep it in a box.
pub struct DecapsulationKey<P: ParameterSet> {
    pub(crate) public: EncapsulationKey<P>,
    pub(crate) three_f: Spectrum<P::Ring>,
    /// `1/g` in R/3.
    pub(crate) v: Spectrum<P::Ring>,
    pub(crate) packed_f: P::Packed,
    pub(crate) packed_v: P::Packed,
    /// Stands in for `r` when a ciphertext is rejected.
    pub(crate) rho: P::Packed,
    pub(crate) rho_hash: Hash,
}

impl<P: ParameterSet> DecapsulationKey<P> {
    /// Parses the standard encoding, which [`KeyExport::to_bytes`] writes.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless there are [`ParameterSet::DECAPSULATION_KEY_LEN`] bytes, and
    /// [`Error::DamagedKey`] if they fail a check. The format has no checksum over its secret
    /// parts, so some damage to those goes unnoticed and only makes decapsulation give wrong keys.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes_on(Backend::detect(), bytes)
    }

    /// The matching public key.
    pub fn encapsulation_key(&self) -> &EncapsulationKey<P> {
        &self.public
    }

    /// Recovers the shared secret that `ciphertext` carries.
    ///
    /// A forged or damaged ciphertext gives a secret that the sender cannot know, in the same time
    /// as a valid one, and no error.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless there are [`ParameterSet::CIPHERTEXT_LEN`] bytes.
    pub fn decapsulate_secret(&self, ciphertext: &[u8]) -> Result<SharedSecret, Error> {
        self.decapsulate_secret_on(Backend::detect(), ciphertext)
    }

    #[doc(hidden)]
    pub fn from_bytes_on(backend: Backend, bytes: &[u8]) -> Result<Self, Error> {
        Self::import(backend, bytes, |error| error)
    }

    #[doc(hidden)]
    pub fn decapsulate_secret_on(
        &self,
        backend: Backend,
        ciphertext: &[u8],
    ) -> Result<SharedSecret, Error> {
        Item::Ciphertext.check_len(ciphertext, P::CIPHERTEXT_LEN)?;
        P::wiping_stack(|| Ok(SharedSecret(self.open(backend, ciphertext))))
    }

    #[inline(always)]
    pub(crate) fn blank() -> Self {
        Self {
            public: EncapsulationKey::blank(),
            three_f: Spectrum::ZERO,
            v: Spectrum::ZERO,
            packed_f: Bytes::ZERO,
            packed_v: Bytes::ZERO,
            rho: Bytes::ZERO,
            rho_hash: [0; 32],
        }
    }

    /// A copy, made without wiping the stack.
    #[inline(always)]
    pub(crate) fn duplicate(&self) -> Self {
        Self {
            public: self.public.clone(),
            three_f: self.three_f.clone(),
            v: self.v.clone(),
            packed_f: self.packed_f.clone(),
            packed_v: self.packed_v.clone(),
            rho: self.rho.clone(),
            rho_hash: self.rho_hash,
        }
    }

    /// Maps the error here, because mapping it any later would leave a copy of the key behind.
    #[inline(always)]
    pub(crate) fn import<E>(
        backend: Backend,
        bytes: &[u8],
        error: fn(Error) -> E,
    ) -> Result<Self, E> {
        Item::DecapsulationKey
            .check_len(bytes, P::DECAPSULATION_KEY_LEN)
            .map_err(error)?;
        P::wiping_key_stack(|| {
            let mut key = Self::blank();
            key.parse(backend, bytes)
                .map_err(|damage| error(Error::DamagedKey(damage)))?;
            Ok(key)
        })
    }

    /// The encoding is these parts, in order.
    fn parts(&self) -> [&[u8]; 5] {
        let (f, v, rho) = (
            self.packed_f.as_ref(),
            self.packed_v.as_ref(),
            self.rho.as_ref(),
        );
        [f, v, &self.public.encoded, rho, &self.public.hash]
    }

    /// Becomes the key with this encoding, which has the right length.
    #[inline(never)]
    fn parse(&mut self, backend: Backend, mut bytes: &[u8]) -> Result<(), Damage> {
        let lengths = self.parts().map(<[u8]>::len);
        let [f, v, public, rho, stored_hash] =
            lengths.map(|len| bytes.split_off(..len).unwrap_or(&[]));

        if declassify(Fact::KeyDigits, stray_bits::<P>(f) | stray_bits::<P>(v)) {
            return Err(Damage::Digit);
        }
        let (mut small, mut tripled) = (R3::zero(), Rq::zero());
        arith::unpack(backend, f, &mut small);
        if declassify(
            Fact::KeyWeight,
            arith::weight(backend, &small) ^ P::WEIGHT as i16,
        ) {
            return Err(Damage::Weight);
        }
        self.public.parse(backend, public);
        if self.public.hash != stored_hash {
            return Err(Damage::Hash);
        }

        arith::triple(backend, &small, &mut tripled);
        self.three_f.evaluate(backend, &tripled);
        arith::unpack(backend, v, &mut small);
        self.v.evaluate(backend, &small);
        self.packed_f.as_mut().copy_from_slice(f);
        self.packed_v.as_mut().copy_from_slice(v);
        self.rho.as_mut().copy_from_slice(rho);
        self.rho_hash = hash(prefix::SECRET, &[rho]);
        Ok(())
    }

    /// Decapsulates a ciphertext of the right length, with implicit rejection.
    fn open(&self, backend: Backend, ciphertext: &[u8]) -> Hash {
        let multiplier = &mut Multiplier::new(backend);
        let mut r = P::Packed::ZERO;
        self.decrypt(backend, multiplier, ciphertext, &mut r);

        let mut expected = Ciphertext::<P>::default();
        let r_hash = self.public.seal(backend, multiplier, &r, &mut expected);
        let valid = expected.as_slice().ct_eq(ciphertext);

        let (mut outcome, mut secret) = (prefix::REJECTION, self.rho_hash);
        outcome.ct_assign(&prefix::SESSION, valid);
        secret.ct_assign(&r_hash, valid);
        hash(outcome, &[&secret, ciphertext])
    }

    /// Finds the short polynomial that a valid ciphertext would hide.
    #[inline(never)]
    fn decrypt(
        &self,
        backend: Backend,
        multiplier: &mut Multiplier<P::Ring>,
        ciphertext: &[u8],
        r: &mut P::Packed,
    ) {
        let (mut rounded, mut small) = (Rq::zero(), R3::zero());
        let len = P::CIPHERTEXT_LEN - size_of::<Hash>();
        arith::decode_rounded(backend, &ciphertext[..len], &mut rounded);
        multiplier.load(&rounded);
        multiplier.multiply(&self.three_f, &mut small);
        multiplier.load(&small);
        multiplier.multiply(&self.v, &mut small);

        arith::pack(backend, &small, r.as_mut());
        let wrong_weight = arith::weight(backend, &small).ct_ne(&(P::WEIGHT as i16));
        r.as_mut().ct_assign(fallback::<P>().as_ref(), wrong_weight);
    }
}

/// The bits of a packed polynomial's last byte that hold coefficients.
fn used_bits<P: ParameterSet>() -> u8 {
    (1 << (2 * (P::Ring::P & 3))) - 1
}

/// Nonzero if a pair of bits is 3 or an unused bit is set.
fn stray_bits<P: ParameterSet>(packed: &[u8]) -> i16 {
    let threes = packed
        .iter()
        .fold(0, |threes, byte| threes | (byte & (byte >> 1)));
    ((threes & 0b0101_0101) | (packed[packed.len() - 1] & !used_bits::<P>())).into()
}

/// `w` ones and then zeros, packed.
fn fallback<P: ParameterSet>() -> P::Packed {
    let mut packed = P::Packed::ZERO;
    let bytes = packed.as_mut();
    bytes.fill(0b0101_0101);
    bytes[..P::WEIGHT >> 2].fill(0b1010_1010);
    bytes[P::WEIGHT >> 2] ^= (1 << (2 * (P::WEIGHT & 3))) - 1;
    bytes[bytes.len() - 1] &= used_bits::<P>();
    packed
}

impl<P: ParameterSet> Decapsulate for DecapsulationKey<P> {
    fn decapsulate(&self, ciphertext: &Ciphertext<P>) -> SharedKey<P> {
        P::wiping_stack(|| self.open(Backend::detect(), ciphertext).into())
    }
}

impl<P: ParameterSet> Decapsulator for DecapsulationKey<P> {
    type Kem = P;

    fn encapsulation_key(&self) -> &EncapsulationKey<P> {
        &self.public
    }
}

impl<P: ParameterSet> KeySizeUser for DecapsulationKey<P> {
    type KeySize = P::DecapsulationKeySize;
}

/// Takes the standard encoding. There is no seed format, and so no [`kem::KeyInit`] as in `ml-kem`.
impl<P: ParameterSet> TryKeyInit for DecapsulationKey<P> {
    fn new(key: &Key<Self>) -> Result<Self, InvalidKey> {
        Self::new_from_slice(key)
    }

    fn new_from_slice(key: &[u8]) -> Result<Self, InvalidKey> {
        Self::import(Backend::detect(), key, |_| InvalidKey)
    }
}

impl<P: ParameterSet> KeyExport for DecapsulationKey<P> {
    /// The standard encoding. It is secret, so wrap it in [`zeroize::Zeroizing`].
    fn to_bytes(&self) -> Key<Self> {
        P::wiping_stack(|| {
            let mut bytes = Key::<Self>::default();
            let mut start = 0;
            for part in self.parts() {
                bytes[start..][..part.len()].copy_from_slice(part);
                start += part.len();
            }
            bytes
        })
    }
}

impl<P: ParameterSet> Clone for DecapsulationKey<P> {
    fn clone(&self) -> Self {
        P::wiping_key_stack(|| self.duplicate())
    }
}

/// Compares in constant time.
impl<P: ParameterSet> PartialEq for DecapsulationKey<P> {
    fn eq(&self, other: &Self) -> bool {
        P::wiping_stack(|| {
            let pairs = self.parts().into_iter().zip(other.parts());
            pairs
                .fold(Choice::TRUE, |same, (a, b)| same & a.ct_eq(b))
                .to_bool()
        })
    }
}

impl<P: ParameterSet> Eq for DecapsulationKey<P> {}

impl<P: ParameterSet> fmt::Debug for DecapsulationKey<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DecapsulationKey({}, ..)", P::NAME)
    }
}

impl<P: ParameterSet> Drop for DecapsulationKey<P> {
    fn drop(&mut self) {
        // An unfinished key has `g` where `h` will be.
        self.public.h.zeroize();
        self.three_f.zeroize();
        self.v.zeroize();
        // The public key is wiped too, so that a dropped key leaves nothing to tell apart.
        zeroize_bytes(&mut self.public.encoded);
        zeroize_bytes(&mut self.public.hash);
        for packed in [&mut self.packed_f, &mut self.packed_v, &mut self.rho] {
            zeroize_bytes(packed.as_mut());
        }
        zeroize_bytes(&mut self.rho_hash);
    }
}

impl<P: ParameterSet> ZeroizeOnDrop for DecapsulationKey<P> {}
