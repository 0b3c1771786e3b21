//! What the examples have in common. [`client`] and [`server`] show how to set up rustls for sntrup.

// This is no API: each error is a message for the person who ran the example.
#![allow(clippy::missing_errors_doc)]

pub mod chart;
pub mod client;
pub mod echo;
pub mod groups;
pub mod identity;
pub mod listener;
pub mod log;
pub mod pem;
pub mod server;

use std::process::ExitCode;

/// Ends an example, printing any error with its causes on one line.
pub fn exit_code(outcome: anyhow::Result<()>) -> ExitCode {
    let code = outcome.map_or_else(
        |error| {
            log::line(format!("error: {error:#}"));
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    );
    log::flush();
    code
}
