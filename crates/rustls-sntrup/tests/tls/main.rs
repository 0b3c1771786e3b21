//! Real rustls handshakes, held in memory.

mod connection;

mod bad_shares;
mod negotiation;
mod wire_format;

use rustls::crypto::SupportedKxGroup;
use rustls_sntrup::{SNTRUP653, SNTRUP761, SNTRUP857, SNTRUP953, SNTRUP1013, SNTRUP1277};

type Group = &'static dyn SupportedKxGroup;

fn groups() -> [Group; 6] {
    [
        SNTRUP653, SNTRUP761, SNTRUP857, SNTRUP953, SNTRUP1013, SNTRUP1277,
    ]
}
