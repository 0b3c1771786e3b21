//! Keys through the traits of `pkcs8` and `spki`.
//!
//! The methods for PEM are written out, so that Base64 of a secret runs inside the guard too.

#[cfg(feature = "pem")]
use alloc::{string::String, vec::Vec};

use pkcs8::der::asn1::AnyRef;
#[cfg(feature = "pem")]
use pkcs8::der::{self, pem, pem::PemLabel};
use pkcs8::spki::{self, AlgorithmIdentifierRef, AssociatedAlgorithmIdentifier};
use pkcs8::{DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey};
use pkcs8::{Document, KeyError, SecretDocument};
use sntrup_arith::Backend;
use sntrup_arith::internal::{guarded, on_stack, zeros};
#[cfg(feature = "pem")]
use zeroize::Zeroizing;

use crate::key_file::Format;
use crate::keys::{DecapsulationKey, EncapsulationKey, ParameterSet};
use crate::operations::encoding::{Reading, encoded_parts};

/// Bouncy Castle's identifier, which is no standard.
impl<P: ParameterSet> AssociatedAlgorithmIdentifier for EncapsulationKey<P> {
    type Params = AnyRef<'static>;

    const ALGORITHM_IDENTIFIER: AlgorithmIdentifierRef<'static> = Format::of::<P>().algorithm;
}

/// The same as the public key's.
impl<P: ParameterSet> AssociatedAlgorithmIdentifier for DecapsulationKey<P> {
    type Params = AnyRef<'static>;

    const ALGORITHM_IDENTIFIER: AlgorithmIdentifierRef<'static> = Format::of::<P>().algorithm;
}

impl<P: ParameterSet> EncodePublicKey for EncapsulationKey<P> {
    fn to_public_key_der(&self) -> spki::Result<Document> {
        Format::of::<P>().write_public(self.as_bytes())
    }
}

impl<P: ParameterSet> DecodePublicKey for EncapsulationKey<P> {
    fn from_public_key_der(der: &[u8]) -> spki::Result<Self> {
        let pk = Format::of::<P>().read_public(der)?;
        Self::from_bytes(pk).map_err(|_| spki::Error::KeyMalformed)
    }

    #[cfg(feature = "pem")]
    fn from_public_key_pem(text: &str) -> spki::Result<Self> {
        Self::from_public_key_der(&der_in::<spki::SubjectPublicKeyInfoRef>(text)?)
    }
}

/// Writes the secret in the clear, to memory that is wiped on drop.
impl<P: ParameterSet> EncodePrivateKey for DecapsulationKey<P> {
    fn to_pkcs8_der(&self) -> pkcs8::Result<SecretDocument> {
        guarded(|| Format::of::<P>().write_private(encoded_parts(self)))
    }

    #[cfg(feature = "pem")]
    fn to_pkcs8_pem(&self, line_ending: pem::LineEnding) -> pkcs8::Result<Zeroizing<String>> {
        guarded(|| {
            let der = Format::of::<P>().write_private(encoded_parts(self))?;
            Ok(der.to_pem(pkcs8::PrivateKeyInfoRef::PEM_LABEL, line_ending)?)
        })
    }
}

/// A key that fails the checks of [`DecapsulationKey::from_bytes`] is [`KeyError::Invalid`].
impl<P: ParameterSet> DecodePrivateKey for DecapsulationKey<P> {
    fn from_pkcs8_der(der: &[u8]) -> pkcs8::Result<Self> {
        on_stack(|work| read_private(work, der))
    }

    #[cfg(feature = "pem")]
    fn from_pkcs8_pem(text: &str) -> pkcs8::Result<Self> {
        on_stack(|work| read_private(work, &der_in::<pkcs8::PrivateKeyInfoRef>(text)?))
    }
}

#[inline(always)]
fn read_private<P: ParameterSet>(
    Reading { bytes, import }: &mut Reading<P>,
    der: &[u8],
) -> pkcs8::Result<DecapsulationKey<P>> {
    Format::of::<P>().read_private(der, bytes.as_mut())?;
    let mut key = zeros();
    let outcome = import.secret_key(Backend::detect(), bytes.as_ref(), &mut key);
    outcome.map_err(|_| KeyError::Invalid)?;
    Ok(key)
}

/// What a PEM text holds, if it has the label of a `File`.
#[cfg(feature = "pem")]
fn der_in<File: PemLabel>(text: &str) -> der::Result<Zeroizing<Vec<u8>>> {
    const MAX_LEN: usize = 64 << 10;
    if text.len() > MAX_LEN {
        return Err(der::ErrorKind::Overlength.into());
    }
    // Editors add a byte-order mark and blank lines.
    let text = text.trim_start_matches('\u{feff}').trim_ascii();
    if !text.ends_with("-----") {
        // It is cut short, or goes on. The decoder would blame the first line.
        return Err(pem::Error::PostEncapsulationBoundary.into());
    }
    let mut decoder = pem::Decoder::new_detect_wrap(text.as_bytes())?;
    File::validate_pem_label(decoder.type_label())?;
    let mut der = Zeroizing::new(Vec::new());
    decoder.decode_to_end(&mut der)?;
    Ok(der)
}
