//! A parameter set as a value.

use core::fmt;

/// A parameter set that is chosen at run time. Each has a type of the same name, for code that knows
/// its set.
///
/// It prints as its name. With the `alloc` feature it also parses from that, in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the types of the same names have it")]
pub enum Set {
    Sntrup653,
    Sntrup761,
    Sntrup857,
    Sntrup953,
    Sntrup1013,
    Sntrup1277,
}

impl Set {
    /// Every set, from the smallest to the largest.
    pub const ALL: [Self; 6] = [
        Self::Sntrup653,
        Self::Sntrup761,
        Self::Sntrup857,
        Self::Sntrup953,
        Self::Sntrup1013,
        Self::Sntrup1277,
    ];

    /// The lower-case name, such as `sntrup761`.
    pub const fn name(self) -> &'static str {
        self.facts().0
    }

    /// Bytes in an encoded public key.
    pub const fn encapsulation_key_len(self) -> usize {
        self.facts().1[0] as usize
    }

    /// Bytes in an encoded secret key.
    pub const fn decapsulation_key_len(self) -> usize {
        self.facts().1[1] as usize
    }

    /// Bytes in a ciphertext.
    pub const fn ciphertext_len(self) -> usize {
        self.facts().1[2] as usize
    }

    /// Bytes in a small polynomial, four coefficients to a byte.
    pub(crate) const fn packed_len(self) -> usize {
        self.facts().1[3] as usize
    }

    /// Each set's type asserts that it has these lengths.
    const fn facts(self) -> (&'static str, [u16; 4]) {
        match self {
            Self::Sntrup653 => ("sntrup653", [994, 1518, 897, 164]),
            Self::Sntrup761 => ("sntrup761", [1158, 1763, 1039, 191]),
            Self::Sntrup857 => ("sntrup857", [1322, 1999, 1184, 215]),
            Self::Sntrup953 => ("sntrup953", [1505, 2254, 1349, 239]),
            Self::Sntrup1013 => ("sntrup1013", [1623, 2417, 1455, 254]),
            Self::Sntrup1277 => ("sntrup1277", [2067, 3059, 1847, 320]),
        }
    }
}

impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(feature = "alloc")]
impl core::str::FromStr for Set {
    type Err = ParseSetError;

    fn from_str(text: &str) -> Result<Self, ParseSetError> {
        let is_named = |set: &Self| set.name().eq_ignore_ascii_case(text.trim());
        let unknown = || ParseSetError(text.chars().take(64).collect());
        Self::ALL.into_iter().find(is_named).ok_or_else(unknown)
    }
}

/// A text that is not the name of a [`Set`]. It prints the text's start, and the names.
#[cfg(feature = "alloc")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseSetError(alloc::string::String);

#[cfg(feature = "alloc")]
impl fmt::Display for ParseSetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = Set::ALL.map(Set::name).join(", ");
        write!(f, "expected one of {names}, found {:?}", self.0)
    }
}

#[cfg(feature = "alloc")]
impl core::error::Error for ParseSetError {}
