//! What Bouncy Castle calls each set in key files.

use pkcs8::ObjectIdentifier;

use crate::set_value::Set;

/// In the order of [`Set::ALL`].
const IDENTIFIERS: [ObjectIdentifier; 6] = [
    ObjectIdentifier::new_unwrap("1.3.6.1.4.1.22554.5.7.2.1"),
    ObjectIdentifier::new_unwrap("1.3.6.1.4.1.22554.5.7.2.2"),
    ObjectIdentifier::new_unwrap("1.3.6.1.4.1.22554.5.7.2.3"),
    ObjectIdentifier::new_unwrap("1.3.6.1.4.1.22554.5.7.2.4"),
    ObjectIdentifier::new_unwrap("1.3.6.1.4.1.22554.5.7.2.5"),
    ObjectIdentifier::new_unwrap("1.3.6.1.4.1.22554.5.7.2.6"),
];

pub(crate) const fn identifier(set: Set) -> ObjectIdentifier {
    IDENTIFIERS[set as usize]
}

pub(crate) fn set_named(oid: ObjectIdentifier) -> Option<Set> {
    Set::ALL.into_iter().find(|&set| identifier(set) == oid)
}
