//! Typed keys through the traits of `pkcs8` and `spki`.

use alloc::boxed::Box;

use pkcs8::der::asn1::AnyRef;
use pkcs8::spki::{AlgorithmIdentifierRef, AssociatedAlgorithmIdentifier};
use pkcs8::{DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey};
use pkcs8::{Document, SubjectPublicKeyInfoRef};
use sntrup_arith::internal::{on_stack, zeros};

use super::boxed::read_in_box;
use crate::files::format::Format;
use crate::files::traits::{self, names::*};
use crate::keys::{DecapsulationKey, EncapsulationKey, ParameterSet};
use crate::operations::encoding::Reading;

/// Bouncy Castle's identifier, which is no standard.
impl<P: ParameterSet> AssociatedAlgorithmIdentifier for EncapsulationKey<P> {
    type Params = AnyRef<'static>;

    const ALGORITHM_IDENTIFIER: AlgorithmIdentifierRef<'static> = Format(P::SET).algorithm();
}

/// The same as the public key's.
impl<P: ParameterSet> AssociatedAlgorithmIdentifier for DecapsulationKey<P> {
    type Params = AnyRef<'static>;

    const ALGORITHM_IDENTIFIER: AlgorithmIdentifierRef<'static> = Format(P::SET).algorithm();
}

/// A failed write leaves the old file whole.
impl<P: ParameterSet> EncodePublicKey for EncapsulationKey<P> {
    fn to_public_key_der(&self) -> spki::Result<Document> {
        Format(P::SET).write_public(self.as_bytes())
    }

    traits::encode_public_key!();
}

/// The error converts to `spki`'s. To be that type would bring in that crate's own [`DecodePublicKey`].
impl<P: ParameterSet> TryFrom<SubjectPublicKeyInfoRef<'_>> for EncapsulationKey<P> {
    type Error = KeyFileError;

    fn try_from(file: SubjectPublicKeyInfoRef<'_>) -> Result<Self, KeyFileError> {
        Ok(Self::from_bytes(Format(P::SET).public_in(&file)?)?)
    }
}

impl<P: ParameterSet> DecodePublicKey for EncapsulationKey<P> {
    fn from_public_key_der(der: &[u8]) -> spki::Result<Self> {
        Ok(SubjectPublicKeyInfoRef::from_der(der)?.try_into()?)
    }

    traits::decode_public_key!(fn -> spki::Error, [P::SET]);
}

/// Results are in memory that is wiped on drop. On Unix only its owner can read a file. A write makes a
/// new file in the same folder and renames it, so a failure leaves the old one whole. That one's owner is
/// kept where the system allows it, and a file that is protected from writing is refused.
///
/// ```
/// # #[cfg(all(feature = "getrandom", feature = "pem"))] {
/// use sntrup_kem::kem::Generate;
/// use sntrup_kem::pkcs8::{DecodePrivateKey, EncodePrivateKey, LineEnding};
/// use sntrup_kem::{DecapsulationKey, Sntrup761};
///
/// let dk = DecapsulationKey::<Sntrup761>::generate();
/// let text = dk.to_pkcs8_pem(LineEnding::LF)?;
/// assert_eq!(DecapsulationKey::from_pkcs8_pem(&text)?, dk);
/// # }
/// # Ok::<(), sntrup_kem::pkcs8::Error>(())
/// ```
///
/// A passphrase goes through 600,000 rounds of PBKDF2 with HMAC-SHA-256, and the cipher is AES-256-CBC.
/// The readers take PBES2 with AES, under PBKDF2 with SHA-2 or under scrypt.
impl<P: ParameterSet> EncodePrivateKey for DecapsulationKey<P> {
    fn to_pkcs8_der(&self) -> pkcs8::Result<SecretDocument> {
        guarded(|| Format(P::SET).write_private(self.as_parts()))
    }

    traits::encode_private_key!();
}

/// The error converts to `pkcs8`'s. To be that type would bring in that crate's own [`DecodePrivateKey`].
impl<P: ParameterSet> TryFrom<PrivateKeyInfoRef<'_>> for DecapsulationKey<P> {
    type Error = KeyFileError;

    fn try_from(file: PrivateKeyInfoRef<'_>) -> Result<Self, KeyFileError> {
        read_on_stack(&file)
    }
}

/// A key that fails the checks of [`DecapsulationKey::from_bytes`] is [`pkcs8::KeyError::Invalid`].
impl<P: ParameterSet> DecodePrivateKey for DecapsulationKey<P> {
    fn from_pkcs8_der(der: &[u8]) -> pkcs8::Result<Self> {
        read_on_stack(&PrivateKeyInfoRef::from_der(der)?)
    }

    traits::decode_private_key!(fn -> pkcs8::Error, [P::SET]);
}

/// The key never passes through the stack, as with [`boxed::from_bytes`](super::boxed::from_bytes).
impl<P: ParameterSet> DecodePrivateKey for Box<DecapsulationKey<P>> {
    fn from_pkcs8_der(der: &[u8]) -> pkcs8::Result<Self> {
        Ok(read_in_box(&PrivateKeyInfoRef::from_der(der)?)?)
    }

    traits::decode_private_key!(fn -> pkcs8::Error, [P::SET]);
}

impl<P: ParameterSet> DecapsulationKey<P> {
    traits::encrypted_files!(read_on_stack);
}

/// Generic in its error, since to convert the result later would copy the key.
fn read_on_stack<P: ParameterSet, E: From<KeyFileError>>(
    file: &PrivateKeyInfoRef,
) -> Result<DecapsulationKey<P>, E> {
    on_stack(|work: &mut Reading<P>| {
        let mut key = zeros();
        work.key_file(file, &mut key)?;
        Ok(key)
    })
}
