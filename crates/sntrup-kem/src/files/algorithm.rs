//! The algorithm that a key file names.

use pkcs8::ObjectIdentifier;

use crate::identifiers::object_identifier;
use crate::set_value::Set;

/// In the order of [`Set::ALL`].
const IDENTIFIERS: [ObjectIdentifier; 6] = {
    const fn parse(i: usize) -> ObjectIdentifier {
        ObjectIdentifier::new_unwrap(object_identifier(Set::ALL[i]))
    }
    [parse(0), parse(1), parse(2), parse(3), parse(4), parse(5)]
};

pub(crate) const fn identifier(set: Set) -> ObjectIdentifier {
    IDENTIFIERS[set as usize]
}

pub(crate) fn set_named(oid: ObjectIdentifier) -> Option<Set> {
    Set::ALL.into_iter().find(|&set| identifier(set) == oid)
}
