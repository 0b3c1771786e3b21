//! Finding a key among the blocks and notes of a PEM text.
//!
//! The crates that find blocks leave copies of a secret's digits unwiped, or decode them by table.
//! So only the decoding is a crate's. The branches here tell [`Fact::TextLayout`] and nothing else.

use alloc::vec::Vec;

use base64ct::{Base64, Encoding};
use ctutils::CtEq;
use pkcs8::der::Decode;
use pkcs8::der::pem::{self, PemLabel};
use pkcs8::{
    EncryptedPrivateKeyInfoRef, ObjectIdentifier, PrivateKeyInfoRef, SubjectPublicKeyInfoRef,
};
use sntrup_arith::internal::{Fact, declassify, guarded};

use super::algorithm::set_named;
use super::error::KeyFileError;
use super::{Bytes, MAX_LEN};
use crate::set_value::Set;

/// What a block holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Public,
    Private,
    Encrypted,
}

impl Kind {
    const ALL: [Self; 3] = [Self::Encrypted, Self::Private, Self::Public];

    fn label(self) -> &'static str {
        match self {
            Self::Public => SubjectPublicKeyInfoRef::PEM_LABEL,
            Self::Private => PrivateKeyInfoRef::PEM_LABEL,
            Self::Encrypted => EncryptedPrivateKeyInfoRef::PEM_LABEL,
        }
    }

    fn in_words(self) -> &'static str {
        match self {
            Self::Public => "a public key",
            Self::Private => "a secret key with no passphrase",
            Self::Encrypted => "a secret key that needs a passphrase",
        }
    }

    /// Whether `line`, which has no spaces, is this kind's `BEGIN` or `END` line.
    fn has_boundary(self, edge: &str, line: &[u8]) -> bool {
        let words = ["-----", edge, self.label(), "-----"]
            .into_iter()
            .flat_map(str::bytes);
        let expected = words.filter(|&byte| byte != b' ');
        is_boundary(line) && line.iter().map(u8::to_ascii_uppercase).eq(expected)
    }

    /// The algorithm of a key of this kind, if it can be told.
    fn algorithm(self, der: &[u8]) -> Option<ObjectIdentifier> {
        match self {
            Self::Public => Some(SubjectPublicKeyInfoRef::from_der(der).ok()?.algorithm.oid),
            Self::Private => Some(PrivateKeyInfoRef::from_der(der).ok()?.algorithm.oid),
            Self::Encrypted => None,
        }
    }
}

/// The DER of the one key of that kind in `text`.
///
/// A key that is of no `wanted` set is returned only if there is no other, so that the
/// caller can name it.
pub(crate) fn find(text: &[u8], kind: Kind, wanted: &[Set]) -> Result<Bytes, KeyFileError> {
    if text.len() > MAX_LEN {
        return Err(KeyFileError::TooLong);
    }
    guarded(|| {
        let text = visible(text);
        let mut lines = lines_of(&text);
        let (mut key, mut foreign) = (None::<Bytes>, None);
        while lines.any(|line| kind.has_boundary("BEGIN", line)) {
            let der = decode_block(&mut lines, kind, text.len())?;
            let is_wanted = |oid| set_named(oid).is_some_and(|set| wanted.contains(&set));
            if kind.algorithm(&der).is_some_and(|oid| !is_wanted(oid)) {
                foreign.get_or_insert(der);
            } else if key
                .as_ref()
                .is_some_and(|key| !key[..].ct_eq(&der[..]).to_bool())
            {
                return Err(KeyFileError::TwoKeys);
            } else {
                key = Some(der);
            }
        }
        key.or(foreign).ok_or_else(|| KeyFileError::NoBlock {
            expected: kind.label(),
            found: describe(&text),
        })
    })
}

/// Only printing characters and line ends. So no space, NUL or byte-order mark matters.
fn visible(text: &[u8]) -> Bytes {
    let mut kept = Bytes::new(Vec::with_capacity(text.len()));
    kept.extend(
        text.iter()
            .filter(|&&byte| is_printing(byte) || is_line_end(byte)),
    );
    kept
}

/// Splits a text that [`visible`] has made.
fn lines_of(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| !is_printing(byte))
}

fn is_printing(byte: u8) -> bool {
    is_between(b'!', b'~', byte)
}

fn is_line_end(byte: u8) -> bool {
    is_between(b'\n', b'\n', byte) || is_between(b'\r', b'\r', byte)
}

fn is_boundary(line: &[u8]) -> bool {
    matches!(*line, [first, ..] if is_between(b'-', b'-', first))
}

/// The range must have every Base64 digit, or none.
fn is_between(low: u8, high: u8, byte: u8) -> bool {
    let [low, high, byte] = [low, high, byte].map(i16::from);
    !declassify(Fact::TextLayout, ((byte - low) | (high - byte)) >> 15)
}

/// Takes the lines of a block that has begun, which have at most `len` bytes.
fn decode_block<'t>(
    lines: &mut impl Iterator<Item = &'t [u8]>,
    kind: Kind,
    len: usize,
) -> Result<Bytes, KeyFileError> {
    let mut bytes = Bytes::new(Vec::with_capacity(len));
    loop {
        match lines.next() {
            Some(digits) if !is_boundary(digits) => bytes.extend_from_slice(digits),
            Some(line) if kind.has_boundary("END", line) => break,
            _ => return Err(KeyFileError::CutShort),
        }
    }
    let Ok(der) = Base64::decode_in_place(&mut bytes) else {
        let error = pem::Error::Base64(base64ct::Error::InvalidEncoding);
        return Err(KeyFileError::Format(error.into()));
    };
    let len = der.len();
    bytes.truncate(len);
    Ok(bytes)
}

/// The most telling block of a text that lacks the wanted one.
fn describe(text: &[u8]) -> Option<&'static str> {
    let lines = || lines_of(text).filter(|line| is_boundary(line));
    let has = |kind: &Kind| lines().any(|line| kind.has_boundary("BEGIN", line));
    let is_other = lines().any(|line| line.starts_with(b"-----BEGIN"));
    let key = Kind::ALL.into_iter().find(has).map(Kind::in_words);
    key.or(is_other.then_some("only other kinds of PEM block"))
}
