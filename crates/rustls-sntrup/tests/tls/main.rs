//! Real rustls handshakes, on both crypto libraries. They are held in memory.

mod connection;
mod library;

mod bad_shares;
mod fips;
mod foreign_groups;
mod independent_peer;
mod negotiation;
mod providers;
mod sessions;
mod steering;
mod wire_format;

type Group = &'static dyn rustls::crypto::SupportedKxGroup;
