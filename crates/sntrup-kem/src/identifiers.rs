//! The numbers by which key files and TLS know each set. Stored files and peers rely on them.

use crate::set_value::Set;

/// Bouncy Castle's, for key files.
pub const fn object_identifier(set: Set) -> &'static str {
    match set {
        Set::Sntrup653 => "1.3.6.1.4.1.22554.5.7.2.1",
        Set::Sntrup761 => "1.3.6.1.4.1.22554.5.7.2.2",
        Set::Sntrup857 => "1.3.6.1.4.1.22554.5.7.2.3",
        Set::Sntrup953 => "1.3.6.1.4.1.22554.5.7.2.4",
        Set::Sntrup1013 => "1.3.6.1.4.1.22554.5.7.2.5",
        Set::Sntrup1277 => "1.3.6.1.4.1.22554.5.7.2.6",
    }
}

/// That of the set's pure TLS group.
pub const fn code_point(set: Set) -> u16 {
    match set {
        Set::Sntrup653 => 0xFE60,
        Set::Sntrup761 => 0xFE00,
        Set::Sntrup857 => 0xFE01,
        Set::Sntrup953 => 0xFE63,
        Set::Sntrup1013 => 0xFE64,
        Set::Sntrup1277 => 0xFE65,
    }
}

/// That of the set's hybrid with X25519, if it has one.
pub const fn hybrid_code_point(set: Set) -> Option<u16> {
    match set {
        Set::Sntrup761 => Some(0xFE71),
        Set::Sntrup857 => Some(0xFE72),
        _ => None,
    }
}
