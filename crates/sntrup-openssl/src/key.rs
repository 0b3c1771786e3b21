//! What an `EVP_PKEY` holds, and what can be done with it.

use std::sync::Arc;

use ctutils::CtEq;
use sntrup_arith::internal::guarded;

use crate::error::Error;
use crate::group::Group;
use crate::{Secret, sntrup, x25519};

/// A key pair, a public key, or a blank that only names a group. Clones share their parts.
#[derive(Clone)]
pub struct Key {
    pub group: Group,
    kem: Arc<dyn sntrup::Kem>,
    public: Option<Arc<[u8]>>,
    private: Option<Arc<Private>>,
}

struct Private {
    x25519: Option<x25519::PrivateKey>,
    sntrup: Box<dyn sntrup::PrivateKey>,
}

/// The halves of a key pair that a call is about.
#[derive(Clone, Copy)]
pub struct Selection {
    pub public: bool,
    pub private: bool,
}

impl Key {
    pub fn blank(group: Group, kem: Arc<dyn sntrup::Kem>) -> Self {
        Self {
            group,
            kem,
            public: None,
            private: None,
        }
    }

    /// A fresh key pair in the same group.
    pub fn generate(&self) -> Result<Self, Error> {
        let x25519 = self.group.is_hybrid.then(x25519::PrivateKey::generate);
        Ok(self.with_private(Private {
            x25519: x25519.transpose()?,
            sntrup: self.kem.generate()?,
        }))
    }

    /// The key in the same group that has these encodings. A private key implies its public key.
    pub fn import(&self, public: Option<&[u8]>, private: Option<&[u8]>) -> Result<Self, Error> {
        if let Some(public) = public {
            Error::check_len("public key", public, self.group.public_key_len())?;
        }
        let Some(private) = private else {
            return Ok(Self {
                public: Some(public.ok_or(Error::Missing("key"))?.into()),
                private: None,
                ..self.clone()
            });
        };

        Error::check_len("private key", private, self.group.private_key_len())?;
        let (first, rest) = self.split(private);
        let key = self.with_private(Private {
            x25519: first.map(x25519::PrivateKey::import),
            sntrup: self.kem.import(rest)?,
        });
        if public.is_some() && public != key.public.as_deref() {
            return Err(Error::NotAPair);
        }
        Ok(key)
    }

    pub fn is_pair(&self) -> bool {
        self.private.is_some()
    }

    pub fn public(&self) -> Result<&[u8], Error> {
        self.public.as_deref().ok_or(Error::Missing("public key"))
    }

    pub fn private_bytes(&self) -> Result<Secret, Error> {
        let private = self.private()?;
        let mut bytes = Secret::new(Vec::with_capacity(self.group.private_key_len()));
        guarded(|| {
            if let Some(x25519) = &private.x25519 {
                bytes.extend_from_slice(x25519.as_bytes());
            }
            for part in private.sntrup.parts() {
                bytes.extend_from_slice(part);
            }
        });
        Ok(bytes)
    }

    /// The pieces of the sntrup private key's encoding.
    pub fn sntrup_parts(&self) -> Result<[&[u8]; 5], Error> {
        Ok(self.private()?.sntrup.parts())
    }

    /// A copy with no more than the selected halves, though a private key keeps its public key.
    pub fn select(&self, selection: Selection) -> Self {
        let mut key = self.clone();
        key.private.take_if(|_| !selection.private);
        if !selection.public && key.private.is_none() {
            key.public = None;
        }
        key
    }

    /// Fails unless the key has the selected halves.
    pub fn require(&self, selection: Selection) -> Result<(), Error> {
        if selection.private {
            self.private()?;
        }
        if selection.public {
            self.public()?;
        }
        Ok(())
    }

    /// Whether the keys are the same. As in OpenSSL's own providers, public keys settle that if they
    /// are selected.
    pub fn matches(&self, other: &Self, selection: Selection) -> bool {
        if self.group.name != other.group.name {
            false
        } else if selection.public {
            self.public.is_some() && self.public == other.public
        } else if selection.private {
            let both = self.private_bytes().ok().zip(other.private_bytes().ok());
            both.is_some_and(|(ours, theirs)| is_same(&ours, &theirs))
        } else {
            true
        }
    }

    /// Tries a key pair out, since one that was made wrong can pass the checks of an import.
    pub fn validate(&self, selection: Selection) -> Result<(), Error> {
        self.require(selection)?;
        if selection.private {
            let (ciphertext, sent) = self.encapsulate()?;
            if !is_same(&sent, &self.decapsulate(&ciphertext)?) {
                return Err(Error::NotAPair);
            }
        }
        Ok(())
    }

    /// Makes a ciphertext, and the secret that it carries.
    pub fn encapsulate(&self) -> Result<(Vec<u8>, Secret), Error> {
        let (first, rest) = self.split(self.public()?);
        let mut ciphertext = Vec::with_capacity(self.group.ciphertext_len());
        let mut secret = self.empty_secret();
        if let Some(peer) = first {
            let ephemeral = x25519::PrivateKey::generate()?;
            ephemeral.agree(peer, &mut secret)?;
            ciphertext.extend_from_slice(&ephemeral.public_key());
        }
        self.kem.encapsulate(rest, &mut ciphertext, &mut secret)?;
        Ok((ciphertext, secret))
    }

    pub fn decapsulate(&self, ciphertext: &[u8]) -> Result<Secret, Error> {
        let private = self.private()?;
        Error::check_len("ciphertext", ciphertext, self.group.ciphertext_len())?;
        let (first, rest) = self.split(ciphertext);
        let mut secret = self.empty_secret();
        if let Some((x25519, peer)) = private.x25519.as_ref().zip(first) {
            x25519.agree(peer, &mut secret)?;
        }
        private.sntrup.decapsulate(rest, &mut secret)?;
        Ok(secret)
    }

    fn private(&self) -> Result<&Private, Error> {
        self.private.as_deref().ok_or(Error::Missing("private key"))
    }

    fn with_private(&self, private: Private) -> Self {
        let first = private.x25519.as_ref().map(x25519::PrivateKey::public_key);
        let public = [first.as_slice().as_flattened(), private.sntrup.public_key()].concat();
        Self {
            public: Some(public.into()),
            private: Some(Arc::new(private)),
            ..self.clone()
        }
    }

    /// The X25519 part, in a hybrid, and the sntrup part of an encoding of the right length.
    fn split<'a>(&self, bytes: &'a [u8]) -> (Option<&'a [u8; x25519::LEN]>, &'a [u8]) {
        match bytes.split_first_chunk() {
            Some((first, rest)) if self.group.is_hybrid => (Some(first), rest),
            _ => (None, bytes),
        }
    }

    fn empty_secret(&self) -> Secret {
        Secret::new(Vec::with_capacity(self.group.secret_len()))
    }
}

fn is_same(a: &Secret, b: &Secret) -> bool {
    guarded(|| a.as_slice().ct_eq(b.as_slice()).to_bool())
}
