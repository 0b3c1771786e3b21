//! The groups. Each name is that of a TLS group, of a key type and of a KEM.

use std::ffi::CStr;
use std::sync::Arc;

use sntrup_arith::Ring;
use sntrup_batch::{Pool, PoolOptions};
use sntrup_kem::internal::{Format, code_point, hybrid_code_point, object_identifier};
use sntrup_kem::{
    ParameterSet, Set, Sntrup653, Sntrup761, Sntrup857, Sntrup953, Sntrup1013, Sntrup1277,
};

use crate::sntrup::Kem;

pub const GROUPS: [Group; 8] = [
    Group::hybrid::<Sntrup761>(),
    Group::hybrid::<Sntrup857>(),
    Group::pure::<Sntrup653>(),
    Group::pure::<Sntrup761>(),
    Group::pure::<Sntrup857>(),
    Group::pure::<Sntrup953>(),
    Group::pure::<Sntrup1013>(),
    Group::pure::<Sntrup1277>(),
];

/// The hybrids come first.
pub const FIRST_PURE: usize = 2;

/// Joins constant texts into a `&'static CStr`.
macro_rules! c_text {
    ($($part:expr),*) => {
        match CStr::from_bytes_until_nul(const { &joined(&[$($part),*]) }) {
            Ok(text) => text,
            Err(_) => panic!("no room for the NUL"),
        }
    };
}

/// A text that does not fit fails the build.
const fn joined(mut parts: &[&str]) -> [u8; 40] {
    let mut text = [0; _];
    let mut rest = text.as_mut_slice();
    while let [part, later @ ..] = parts {
        let (room, after) = rest.split_at_mut(part.len());
        room.copy_from_slice(part.as_bytes());
        (rest, parts) = (after, later);
    }
    text
}

/// sntrup alone, or in a hybrid whose keys, ciphertexts and secrets all start with an X25519 part.
#[derive(Clone, Copy)]
pub struct Group {
    pub name: &'static CStr,
    /// The name and any identifier, by which OpenSSL finds the decoder for a file.
    pub aliases: &'static CStr,
    pub code_point: u16,
    pub set: Parameters,
    pub is_hybrid: bool,
}

impl Group {
    const fn pure<P: ParameterSet>() -> Self {
        Self {
            name: c_text!(P::NAME),
            aliases: c_text!(P::NAME, ":", object_identifier(P::SET)),
            code_point: code_point(P::SET),
            set: Parameters::of::<P>(),
            is_hybrid: false,
        }
    }

    const fn hybrid<P: ParameterSet>() -> Self {
        let name = c_text!("x25519_", P::NAME);
        Self {
            name,
            aliases: name,
            code_point: hybrid_code_point(P::SET).unwrap(),
            set: Parameters::of::<P>(),
            is_hybrid: true,
        }
    }

    pub fn public_key_len(&self) -> usize {
        self.x25519_len() + self.set.value.encapsulation_key_len()
    }

    pub fn private_key_len(&self) -> usize {
        self.x25519_len() + self.set.value.decapsulation_key_len()
    }

    pub fn ciphertext_len(&self) -> usize {
        self.x25519_len() + self.set.value.ciphertext_len()
    }

    pub fn secret_len(&self) -> usize {
        self.x25519_len() + size_of::<sntrup_kem::SharedSecret>()
    }

    fn x25519_len(&self) -> usize {
        if self.is_hybrid {
            crate::x25519::LEN
        } else {
            0
        }
    }
}

/// What the provider needs of a parameter set.
#[derive(Clone, Copy)]
pub struct Parameters {
    pub degree: u16,
    /// The NIST security category that the designers claim, or the lower if they give two.
    pub category: u8,
    /// Makes the set's KEM, with a pool of its own.
    pub open: fn(PoolOptions) -> Arc<dyn Kem>,
    pub files: Format,
    value: Set,
}

impl Parameters {
    const fn of<P: ParameterSet>() -> Self {
        Self {
            degree: <P::Ring as Ring>::P as u16,
            category: match P::SET {
                Set::Sntrup653 => 1,
                Set::Sntrup761 | Set::Sntrup857 => 2,
                Set::Sntrup953 => 3,
                Set::Sntrup1013 => 4,
                Set::Sntrup1277 => 5,
                _ => panic!("a new set needs a category"),
            },
            open: |options| Arc::new(Pool::<P>::with_options(options)),
            files: Format(P::SET),
            value: P::SET,
        }
    }

    /// What OpenSSL's security levels go by: the size of the AES key that the category matches.
    pub fn security_bits(&self) -> u16 {
        match self.category {
            ..=2 => 128,
            3..=4 => 192,
            5.. => 256,
        }
    }
}
