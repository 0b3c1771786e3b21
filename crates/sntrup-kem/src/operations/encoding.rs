//! Between a key's bytes and its polynomials.

use sntrup_arith::internal::{Arithmetic, Fact, Layout, Multiplier, Operand, declassify, zeroed};
use sntrup_arith::{Backend, R3, Ring, Rq};

use super::polynomials::Polynomials;
use crate::error::{Damage, Error, Item};
use crate::hash::prefix;
use crate::keys::{DecapsulationKey, EncapsulationKey, ParameterSet};

/// The encoding of a secret key: `small(f) ‖ small(v) ‖ pk ‖ ρ ‖ H(4, pk)`.
#[derive(Clone, Copy)]
pub(crate) struct Parts<'a> {
    pub(crate) f: &'a [u8],
    pub(crate) v: &'a [u8],
    pub(crate) pk: &'a [u8],
    pub(crate) rho: &'a [u8],
    pub(crate) pk_hash: &'a [u8],
}

impl<P: ParameterSet> DecapsulationKey<P> {
    /// The standard encoding in five pieces, with no copy made: `f`, `1/g`, the public key, `ρ`, and
    /// the public key's hash.
    pub fn as_parts(&self) -> [&[u8]; 5] {
        let (f, v) = (self.packed_f.as_ref(), self.packed_v.as_ref());
        let (pk, rho) = (self.public.encoded.as_ref(), self.rho.as_ref());
        [f, v, pk, rho, &self.public.hash]
    }
}

/// Writes `key`'s encoding to `out`, which has its length.
pub(crate) fn encode<P: ParameterSet>(key: &DecapsulationKey<P>, mut out: &mut [u8]) {
    for part in key.as_parts() {
        let (front, rest) = out.split_at_mut(part.len());
        front.copy_from_slice(part);
        out = rest;
    }
}

impl<'a> Parts<'a> {
    /// Splits an encoding, and checks the form of `f` and `v`. The caller checks `pk_hash`, and then
    /// [`is_mismatch`].
    pub(crate) fn checked<P: ParameterSet>(
        ring: &Arithmetic<P::Ring, impl Multiplier<P::Ring>>,
        slots: &mut Polynomials<P::Ring>,
        bytes: &'a [u8],
    ) -> Result<Self, Error> {
        Item::DecapsulationKey.check_len(bytes, P::DECAPSULATION_KEY_LEN)?;
        let (f, rest) = bytes.split_at(size_of::<P::Packed>());
        let (v, rest) = rest.split_at(size_of::<P::Packed>());
        let (pk, rest) = rest.split_at(P::ENCAPSULATION_KEY_LEN);
        let (rho, pk_hash) = rest.split_at(size_of::<P::Packed>());

        if declassify(Fact::KeyDigits, stray_bits::<P>(f) | stray_bits::<P>(v)) {
            return Err(Error::DamagedKey(Damage::Digit));
        }
        let weight = ring.weight(ring.unpack(f, &mut slots.r3));
        if declassify(Fact::KeyWeight, weight ^ P::WEIGHT as i16) {
            return Err(Error::DamagedKey(Damage::Weight));
        }
        Ok(Self {
            f,
            v,
            pk,
            rho,
            pk_hash,
        })
    }
}

/// Nonzero if a pair of bits is 3 or an unused bit is set.
fn stray_bits<P: ParameterSet>(packed: &[u8]) -> i16 {
    let threes = packed
        .iter()
        .fold(0, |threes, byte| threes | (byte & (byte >> 1)));
    let unused = packed[packed.len() - 1] >> (2 * (P::Ring::P & 3));
    ((threes & 0b0101_0101) | unused).into()
}

/// Whether `g·v` is not 1, where `g` is `(3f·h in R/q) mod 3`. That `g` is what decapsulation
/// multiplies `r` by, so every key that works passes.
///
/// `3f·h` itself need not be small: other software has written working keys where it is not.
pub(crate) fn is_mismatch<R: Ring>(
    ring: &Arithmetic<R, impl Multiplier<R>>,
    g_times_v: &R3<R>,
) -> bool {
    let constant = g_times_v.coefficients()[0];
    declassify(Fact::KeyPair, (ring.weight(g_times_v) ^ 1) | (constant ^ 1))
}

/// `3f`, from `small(f)`.
pub(crate) fn prepare_three_f<'o, R: Ring>(
    ring: &Arithmetic<R, impl Multiplier<R>>,
    slots: &mut Polynomials<R>,
    packed_f: &[u8],
    out: &'o mut Operand<R>,
) -> &'o Operand<R> {
    let f = ring.unpack(packed_f, &mut slots.r3);
    ring.prepare(ring.triple(f, &mut slots.rq), out)
}

/// `v`, from `small(v)`.
pub(crate) fn prepare_v<'o, R: Ring>(
    ring: &Arithmetic<R, impl Multiplier<R>>,
    slot: &mut R3<R>,
    packed_v: &[u8],
    out: &'o mut Operand<R>,
) -> &'o Operand<R> {
    ring.prepare(ring.unpack(packed_v, slot), out)
}

/// `h`, from `pk`.
pub(crate) fn prepare_h<'o, R: Ring>(
    ring: &mut Arithmetic<R, impl Multiplier<R>>,
    slot: &mut Rq<R>,
    pk: &[u8],
    out: &'o mut Operand<R>,
) -> &'o Operand<R> {
    let h = ring.decode(pk, slot);
    ring.prepare(h, out)
}

/// The workspace for importing a secret key.
pub(crate) struct Import<P: ParameterSet> {
    scratch: <P::Ring as Layout>::ProductRows,
    slots: Polynomials<P::Ring>,
}

zeroed!(Import<P: ParameterSet> { scratch, slots });

/// The same, for a secret key that must first be taken out of another format.
#[cfg(any(feature = "pkcs8", feature = "serde"))]
pub(crate) struct Reading<P: ParameterSet> {
    pub(crate) bytes: P::DecapsulationKeyArray,
    pub(crate) import: Import<P>,
}

#[cfg(any(feature = "pkcs8", feature = "serde"))]
zeroed!(Reading<P: ParameterSet> { bytes, import });

#[cfg(feature = "pkcs8")]
impl<P: ParameterSet> Reading<P> {
    /// [`Import::secret_key`], from a key file.
    pub(crate) fn key_file(
        &mut self,
        file: &pkcs8::PrivateKeyInfoRef,
        key: &mut DecapsulationKey<P>,
    ) -> Result<(), crate::files::error::KeyFileError> {
        crate::files::format::Format(P::SET).private_in(file, self.bytes.as_mut())?;
        Ok(self
            .import
            .secret_key(Backend::detect(), self.bytes.as_ref(), key)?)
    }
}

impl<P: ParameterSet> Import<P> {
    /// Overwrites `key` with the secret key that `bytes` encode. After an error the caller drops it.
    pub(crate) fn secret_key(
        &mut self,
        backend: Backend,
        bytes: &[u8],
        key: &mut DecapsulationKey<P>,
    ) -> Result<(), Error> {
        let ring = &mut Arithmetic::<P::Ring>::new(backend, &mut self.scratch);
        let parts = Parts::checked::<P>(ring, &mut self.slots, bytes)?;
        if ring.hasher().hash(prefix::PUBLIC_KEY, [parts.pk]) != parts.pk_hash {
            return Err(Error::DamagedKey(Damage::Hash));
        }
        key.packed_f.as_mut().copy_from_slice(parts.f);
        key.packed_v.as_mut().copy_from_slice(parts.v);
        key.public.encoded.as_mut().copy_from_slice(parts.pk);
        key.rho.as_mut().copy_from_slice(parts.rho);
        key.public.hash.copy_from_slice(parts.pk_hash);
        key.rho_hash = ring.hasher().hash(prefix::SECRET, [parts.rho]);

        let three_f = prepare_three_f(ring, &mut self.slots, parts.f, &mut key.three_f);
        let v = prepare_v(ring, &mut self.slots.r3, parts.v, &mut key.v);
        let h = ring.decode(parts.pk, &mut self.slots.rq);
        let mut loaded_h = ring.load(h);
        loaded_h.save(&mut key.public.h);
        let g = loaded_h.times(three_f, &mut self.slots.r3);
        let g_times_v = ring.load(g).times(v, &mut self.slots.r3);
        if is_mismatch(ring, g_times_v) {
            return Err(Error::DamagedKey(Damage::Mismatch));
        }
        Ok(())
    }
}

/// The workspace for importing a public key. Nothing in it is secret.
pub(crate) struct PublicImport<P: ParameterSet> {
    scratch: <P::Ring as Layout>::LightRows,
    slot: Rq<P::Ring>,
}

impl<P: ParameterSet> PublicImport<P> {
    /// Overwrites `key` with the public key that `pk` encodes.
    pub(crate) fn run(
        &mut self,
        backend: Backend,
        pk: &[u8],
        key: &mut EncapsulationKey<P>,
    ) -> Result<(), Error> {
        Item::EncapsulationKey.check_len(pk, P::ENCAPSULATION_KEY_LEN)?;
        let ring = &mut Arithmetic::<P::Ring>::new(backend, &mut self.scratch);
        prepare_h(ring, &mut self.slot, pk, &mut key.h);
        key.encoded.as_mut().copy_from_slice(pk);
        key.hash = ring.hasher().hash(prefix::PUBLIC_KEY, [pk]);
        Ok(())
    }
}

zeroed!(PublicImport<P: ParameterSet> { scratch, slot });
