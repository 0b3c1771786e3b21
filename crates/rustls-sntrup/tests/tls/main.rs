//! Real rustls handshakes, on both crypto libraries. All but QUIC's are held in memory.

mod connection;
mod library;

mod bad_shares;
mod independent_peer;
mod negotiation;
mod providers;
mod quic;
mod sessions;
mod wire_format;

type Group = &'static dyn rustls::crypto::SupportedKxGroup;
