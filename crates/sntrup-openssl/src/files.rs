//! Key files, which only the pure groups have.

use pkcs8::der::pem::{LineEnding, PemLabel};
use pkcs8::der::{Decode, ErrorKind, Header, Length, Reader, SliceReader};
use pkcs8::{
    EncryptedPrivateKeyInfoRef, PrivateKeyInfoRef, SecretDocument, SubjectPublicKeyInfoRef,
};
use sntrup_arith::internal::guarded;
use sntrup_kem::internal::Format;

use crate::Secret;
use crate::cipher::Lock;
use crate::error::Error;
use crate::key::Key;

/// The most bytes that a file may have. The longest key's has 3108.
const MAX_LEN: usize = 16 << 10;

/// The first bytes of a file, which say whose it is.
pub const HEAD_LEN: usize = 23;

/// Which half of a key a file is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Half {
    Private,
    Public,
}

/// Whether a file that starts so is meant to be this half of a key of this set.
///
/// It parses nothing, so that a damaged file of ours can be told from another algorithm's.
pub fn is_ours(head: &[u8; HEAD_LEN], format: Format, half: Half) -> bool {
    // Before the identifier come the headers of two SEQUENCEs, and in PKCS #8 a version.
    let start = if half == Half::Private { 9 } else { 6 };
    let oid = format.algorithm().oid;
    let oid = oid.as_bytes();
    head[start..].starts_with(&[0x06, oid.len() as u8]) && head[start + 2..].starts_with(oid)
}

/// The length of the file that starts so. What follows that in a stream is for the next reader.
pub fn declared_len(head: &[u8; HEAD_LEN]) -> Result<usize, Error> {
    let mut reader = SliceReader::new(head)?;
    let body = Header::decode(&mut reader)?.length();
    match usize::try_from((reader.position() + body)?)? {
        ..HEAD_LEN => Err(pkcs8::KeyError::TooShort.into()),
        len @ ..=MAX_LEN => Ok(len),
        _ => Err(pkcs8::KeyError::TooLong.into()),
    }
}

/// Fails if a stream ended before the file did.
pub fn check_complete(declared: usize, found: usize) -> Result<(), Error> {
    if found < declared {
        return Err(pkcs8::der::Error::from(ErrorKind::Incomplete {
            expected_len: Length::try_from(declared)?,
            actual_len: Length::try_from(found)?,
        })
        .into());
    }
    Ok(())
}

/// The key in a file, which is in the group of `blank`.
pub fn read(blank: &Key, half: Half, der: &[u8]) -> Result<Key, Error> {
    let format = blank.group.set.files;
    if half == Half::Public {
        return blank.import(Some(format.read_public(der)?), None);
    }
    let mut private = Secret::new(vec![0; blank.group.private_key_len()]);
    guarded(|| format.read_private(der, &mut private))?;
    blank.import(None, Some(&private))
}

/// The file for a public key.
pub fn write_public(key: &Key, is_pem: bool) -> Result<Secret, Error> {
    let der = key.group.set.files.write_public(key.public()?)?;
    armour::<SubjectPublicKeyInfoRef>(der.into(), is_pem)
}

/// The file for a private key, encrypted if there is a `lock`.
pub fn write_private(key: &Key, lock: Option<&Lock>, is_pem: bool) -> Result<Secret, Error> {
    let der = guarded(|| Ok::<_, Error>(key.group.set.files.write_private(key.sntrup_parts()?)?))?;
    match lock {
        Some(lock) => armour::<EncryptedPrivateKeyInfoRef>(lock.encrypt(&der)?, is_pem),
        None => guarded(|| armour::<PrivateKeyInfoRef>(der, is_pem)),
    }
}

fn armour<File: PemLabel>(der: SecretDocument, is_pem: bool) -> Result<Secret, Error> {
    if !is_pem {
        return Ok(der.to_bytes());
    }
    let text = der.to_pem(File::PEM_LABEL, LineEnding::LF)?;
    Ok(Secret::new(text.as_bytes().into()))
}

/// What `openssl pkey -text` prints: the raw keys in hexadecimal.
pub fn describe(key: &Key, half: Half) -> Result<Secret, Error> {
    const LINE: usize = 32;
    let (title, private) = match half {
        Half::Private => ("Private", Some(key.private_bytes()?)),
        Half::Public => ("Public", None),
    };
    let sections = [
        ("priv:\n", private.as_ref().map(|bytes| &bytes[..])),
        ("pub:\n", Some(key.public()?)),
    ];

    let mut text = Secret::new(Vec::with_capacity(MAX_LEN));
    text.extend_from_slice(key.group.name.to_bytes());
    text.extend_from_slice(format!(" {title}-Key:\n").as_bytes());
    guarded(|| {
        for (heading, bytes) in sections {
            let Some(bytes) = bytes else { continue };
            text.extend_from_slice(heading.as_bytes());
            for line in bytes.chunks(LINE) {
                let mut digits = [0; 2 * LINE];
                let digits = base16ct::lower::encode(line, &mut digits).expect("a line fits");
                text.extend(b"    ".iter().chain(digits).chain(b"\n"));
            }
        }
    });
    Ok(text)
}
