//! The code that `docs/tls.md` quotes or links to.

pub mod axum;
pub mod client;
pub mod hyper_client;
pub mod hyper_server;
pub mod log;
pub mod quinn;
pub mod reqwest;
pub mod server;
pub mod tonic_client;
pub mod tonic_server;
