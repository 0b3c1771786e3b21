//! Keys through `serde`: the standard encoding, in hexadecimal where the format is for people.

use core::{any, fmt};

use kem::Key;
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};
use sntrup_arith::Backend;
use sntrup_arith::internal::{on_stack, zeroed, zeros};

use crate::error::Item;
use crate::keys::{DecapsulationKey, EncapsulationKey, ParameterSet};
use crate::operations::encoding::{Reading, encode};
use crate::sizes::ByteArray;

impl<P: ParameterSet> Serialize for EncapsulationKey<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut digits = zeros();
        write(&self.encoded, &mut digits, serializer)
    }
}

impl<'de, P: ParameterSet> Deserialize<'de> for EncapsulationKey<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut bytes = Key::<Self>::default();
        read::<P, D>(Item::EncapsulationKey, &mut bytes, deserializer)?;
        Self::from_bytes(&bytes).map_err(de::Error::custom)
    }
}

struct Writing<P: ParameterSet> {
    bytes: P::DecapsulationKeyArray,
    digits: [P::DecapsulationKeyArray; 2],
}

zeroed!(Writing<P: ParameterSet> { bytes, digits });

/// Writes the secret in the clear. The output is the caller's to protect and wipe.
impl<P: ParameterSet> Serialize for DecapsulationKey<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        on_stack(|work: &mut Writing<P>| {
            encode(self, work.bytes.as_mut());
            write(&work.bytes, &mut work.digits, serializer)
        })
    }
}

/// Makes the checks of [`DecapsulationKey::from_bytes`].
impl<'de, P: ParameterSet> Deserialize<'de> for DecapsulationKey<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        on_stack(|Reading::<P> { bytes, import }| {
            read::<P, D>(Item::DecapsulationKey, bytes.as_mut(), deserializer)?;
            let mut key = zeros();
            let outcome = import.secret_key(Backend::detect(), bytes.as_ref(), &mut key);
            outcome.map_err(de::Error::custom)?;
            Ok(key)
        })
    }
}

fn write<B: ByteArray, S: Serializer>(
    bytes: &B,
    digits: &mut [B; 2],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    if !serializer.is_human_readable() {
        return serializer.serialize_bytes(bytes.as_ref());
    }
    let text = base16ct::lower::encode_str(bytes.as_ref(), B::flatten(digits));
    serializer.serialize_str(text.map_err(ser::Error::custom)?)
}

fn read<'de, P: ParameterSet, D: Deserializer<'de>>(
    item: Item,
    out: &mut [u8],
    deserializer: D,
) -> Result<(), D::Error> {
    let reader = Reader {
        set: P::NAME,
        item,
        out,
    };
    if !deserializer.is_human_readable() {
        // Asking for an owned buffer would leave a secret in freed memory.
        deserializer.deserialize_bytes(reader)
    } else if any::type_name::<D::Error>().starts_with("serde_json::") {
        // This admits the lists of numbers that `pqcrypto` writes. A format cannot be asked whether
        // it supports the call, and those for small devices do not, so they are asked for a string.
        deserializer.deserialize_any(reader)
    } else {
        deserializer.deserialize_str(reader)
    }
}

/// Fills `out` exactly. It takes either form from any format, because `serde` forgets which kind
/// of format it has inside flattened structs and untagged enums. No error quotes the input.
struct Reader<'a> {
    set: &'static str,
    item: Item,
    out: &'a mut [u8],
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (set, item, len) = (self.set, self.item, self.out.len());
        write!(
            f,
            "an {set} {item} of {len} bytes or {} hexadecimal digits",
            2 * len
        )
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<(), E> {
        if bytes.len() != self.out.len() {
            return Err(E::invalid_length(bytes.len(), &self));
        }
        self.out.copy_from_slice(bytes);
        Ok(())
    }

    fn visit_str<E: de::Error>(self, digits: &str) -> Result<(), E> {
        if digits.len() != 2 * self.out.len() {
            return Err(E::invalid_length(digits.len(), &self));
        }
        if base16ct::mixed::decode(digits, self.out).is_err() {
            return Err(E::invalid_value(
                de::Unexpected::Other("not hexadecimal"),
                &self,
            ));
        }
        Ok(())
    }

    /// For formats that write bytes as a list of numbers.
    fn visit_seq<A: SeqAccess<'de>>(self, mut numbers: A) -> Result<(), A::Error> {
        let mut found = 0;
        while let Some(number) = numbers.next_element()? {
            let Some(byte) = self.out.get_mut(found) else {
                return Err(de::Error::invalid_value(
                    de::Unexpected::Other("too many bytes"),
                    &self,
                ));
            };
            (*byte, found) = (number, found + 1);
        }
        if found != self.out.len() {
            return Err(de::Error::invalid_length(found, &self));
        }
        Ok(())
    }
}
