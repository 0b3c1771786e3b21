//! The groups. Each name is that of a TLS group, of a key type and of a KEM.

use std::ffi::CStr;
use std::sync::Arc;

use sntrup_batch::{Pool, PoolOptions};
use sntrup_kem::internal::Format;
use sntrup_kem::{
    ParameterSet, Sntrup653, Sntrup761, Sntrup857, Sntrup953, Sntrup1013, Sntrup1277,
};

use crate::sntrup::Kem;

#[rustfmt::skip]
pub const GROUPS: [Group; 8] = [
    Group::hybrid(c"x25519_sntrup761", 0xFE71, SNTRUP761),
    Group::hybrid(c"x25519_sntrup857", 0xFE72, SNTRUP857),
    Group::pure(c"sntrup653", c"sntrup653:1.3.6.1.4.1.22554.5.7.2.1", 0xFE60, SNTRUP653),
    Group::pure(c"sntrup761", c"sntrup761:1.3.6.1.4.1.22554.5.7.2.2", 0xFE00, SNTRUP761),
    Group::pure(c"sntrup857", c"sntrup857:1.3.6.1.4.1.22554.5.7.2.3", 0xFE01, SNTRUP857),
    Group::pure(c"sntrup953", c"sntrup953:1.3.6.1.4.1.22554.5.7.2.4", 0xFE63, SNTRUP953),
    Group::pure(c"sntrup1013", c"sntrup1013:1.3.6.1.4.1.22554.5.7.2.5", 0xFE64, SNTRUP1013),
    Group::pure(c"sntrup1277", c"sntrup1277:1.3.6.1.4.1.22554.5.7.2.6", 0xFE65, SNTRUP1277),
];

/// The hybrids come first.
pub const FIRST_PURE: usize = 2;

const SNTRUP653: Set = Set::new::<Sntrup653>(653, 1);
const SNTRUP761: Set = Set::new::<Sntrup761>(761, 2);
const SNTRUP857: Set = Set::new::<Sntrup857>(857, 2);
const SNTRUP953: Set = Set::new::<Sntrup953>(953, 3);
const SNTRUP1013: Set = Set::new::<Sntrup1013>(1013, 4);
const SNTRUP1277: Set = Set::new::<Sntrup1277>(1277, 5);

/// sntrup alone, or in a hybrid whose keys, ciphertexts and secrets all start with an X25519 part.
#[derive(Clone, Copy)]
pub struct Group {
    pub name: &'static CStr,
    /// The name and any identifier, by which OpenSSL finds the decoder for a file.
    pub aliases: &'static CStr,
    pub code_point: u16,
    pub set: Set,
    pub is_hybrid: bool,
}

impl Group {
    const fn pure(name: &'static CStr, aliases: &'static CStr, code_point: u16, set: Set) -> Self {
        Self {
            name,
            aliases,
            code_point,
            set,
            is_hybrid: false,
        }
    }

    const fn hybrid(name: &'static CStr, code_point: u16, set: Set) -> Self {
        Self {
            is_hybrid: true,
            ..Self::pure(name, name, code_point, set)
        }
    }

    pub fn public_key_len(&self) -> usize {
        self.x25519_len() + self.set.lengths.encapsulation_key_len()
    }

    pub fn private_key_len(&self) -> usize {
        self.x25519_len() + self.set.lengths.decapsulation_key_len()
    }

    pub fn ciphertext_len(&self) -> usize {
        self.x25519_len() + self.set.lengths.ciphertext_len()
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

/// A parameter set.
#[derive(Clone, Copy)]
pub struct Set {
    pub degree: u16,
    /// The NIST security category that the designers claim, or the lower if they give two.
    pub category: u8,
    /// Makes the set's KEM, with a pool of its own.
    pub open: fn(PoolOptions) -> Arc<dyn Kem>,
    pub files: Format,
    lengths: sntrup_kem::Set,
}

impl Set {
    const fn new<P: ParameterSet>(degree: u16, category: u8) -> Self {
        Self {
            degree,
            category,
            open: |options| Arc::new(Pool::<P>::with_options(options)),
            files: Format(P::SET),
            lengths: P::SET,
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
