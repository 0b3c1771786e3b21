//! What can go wrong.

use core::fmt;

use crate::set_value::Set;

/// Why a call failed.
///
/// A ciphertext of the right length is never an error. A forged one gives a shared secret that the
/// sender cannot know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A key or ciphertext has the wrong length for this parameter set.
    #[non_exhaustive]
    Length {
        /// What the bytes were meant to be.
        item: Item,
        /// The length that this parameter set needs.
        expected: usize,
        /// The length given.
        found: usize,
    },
    /// A key has a length that no parameter set's keys of that kind have.
    #[non_exhaustive]
    UnknownLength {
        /// What the bytes were meant to be.
        item: Item,
        /// The length given.
        found: usize,
    },
    /// A key is of another parameter set than the one asked for.
    #[non_exhaustive]
    WrongSet {
        /// The set asked for.
        expected: Set,
        /// The key's own.
        found: Set,
    },
    /// A decapsulation key of the right length is not one that key generation makes.
    DamagedKey(Damage),
    /// The random generator reported a failure.
    Generator,
    /// The random generator's output was unusable so many times in a row that it cannot be random.
    StuckGenerator,
    /// Batch key generation got two results that contradict each other, which takes a hardware
    /// fault or a bug. It gives no key.
    Fault,
    /// The allocator refused memory for a key or a workspace.
    OutOfMemory,
}

/// The kinds of encoded input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item {
    /// A public key.
    EncapsulationKey,
    /// A secret key.
    DecapsulationKey,
    /// A ciphertext.
    Ciphertext,
}

/// The check that a decapsulation key failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Damage {
    /// A secret polynomial has a digit out of range, or an unused bit set.
    Digit,
    /// The polynomial `f` has the wrong number of nonzero coefficients.
    Weight,
    /// The stored hash is not that of the stored public key.
    Hash,
    /// The polynomials `f` and `1/g` do not belong to the stored public key.
    Mismatch,
}

/// Why key generation stopped, with the generator's own error for the `kem` traits.
///
/// It holds no [`Error`], since a copy of one takes whatever lay in its padding out past the sweep.
#[derive(Debug, PartialEq, Eq)]
pub enum Failure<E> {
    /// [`Error::Generator`].
    Generator(E),
    /// [`Error::StuckGenerator`].
    Stuck,
    /// [`Error::Fault`].
    Fault,
}

impl<E> Failure<E> {
    /// For the `kem` traits, which have no way to report anything else.
    pub(crate) fn into_generator_error(self) -> E {
        match self {
            Self::Generator(error) => error,
            other => panic!("{}", Error::from(other)),
        }
    }
}

impl<E> From<Failure<E>> for Error {
    fn from(failure: Failure<E>) -> Self {
        match failure {
            Failure::Generator(_) => Self::Generator,
            Failure::Stuck => Self::StuckGenerator,
            Failure::Fault => Self::Fault,
        }
    }
}

#[cfg(feature = "alloc")]
impl Error {
    pub(crate) fn check_set(expected: Set, found: Set) -> Result<(), Self> {
        if found != expected {
            return Err(Self::WrongSet { expected, found });
        }
        Ok(())
    }
}

impl Item {
    /// The set in which this item has `len` bytes. No two have the same.
    fn set_with_len(self, len: usize) -> Option<Set> {
        Set::ALL.into_iter().find(|set| match self {
            Self::EncapsulationKey => set.encapsulation_key_len() == len,
            Self::DecapsulationKey => set.decapsulation_key_len() == len,
            Self::Ciphertext => set.ciphertext_len() == len,
        })
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn set_of(self, bytes: &[u8]) -> Result<Set, Error> {
        let (item, found) = (self, bytes.len());
        (self.set_with_len(found)).ok_or(Error::UnknownLength { item, found })
    }

    pub(crate) fn check_len(self, bytes: &[u8], expected: usize) -> Result<(), Error> {
        let found = bytes.len();
        if found != expected {
            return Err(Error::Length {
                item: self,
                expected,
                found,
            });
        }
        Ok(())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length {
                item,
                expected,
                found,
            } => {
                write!(
                    f,
                    "wrong {item} length: expected {expected} bytes, found {found}"
                )?;
                name_what_has(*found, f)
            }
            Self::UnknownLength { item, found } => {
                write!(f, "no parameter set's {item} has {found} bytes")?;
                name_what_has(*found, f)
            }
            Self::WrongSet { expected, found } => {
                write!(f, "expected an {expected} key, found an {found} key")
            }
            Self::DamagedKey(damage) => write!(f, "damaged decapsulation key: {damage}"),
            Self::Generator => f.write_str("the random generator failed"),
            Self::StuckGenerator => f.write_str("the random generator is stuck"),
            Self::Fault => f.write_str("key generation failed its own check"),
            Self::OutOfMemory => f.write_str("out of memory for a key or a workspace"),
        }
    }
}

/// A wrong length is most often the right one for something else.
fn name_what_has(len: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let items = [
        Item::EncapsulationKey,
        Item::DecapsulationKey,
        Item::Ciphertext,
    ];
    let owner = |item: Item| Some((item, item.set_with_len(len)?));
    match items.into_iter().find_map(owner) {
        Some((item, set)) => write!(f, ", which is the length of an {set} {item}"),
        None => Ok(()),
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::EncapsulationKey => "encapsulation key",
            Self::DecapsulationKey => "decapsulation key",
            Self::Ciphertext => "ciphertext",
        })
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Digit => "expected digits from 0 to 2, and unused bits of zero",
            Self::Weight => "expected f to have the parameter set's weight",
            Self::Hash => "expected the stored hash to be that of the stored public key",
            Self::Mismatch => "expected f and 1/g to match the stored public key",
        })
    }
}

impl core::error::Error for Error {}
