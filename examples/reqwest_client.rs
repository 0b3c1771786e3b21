//! reqwest over sntrup. With `https_server` running:
//!
//! ```text
//! cargo run --release --example reqwest_client -- --ca target/localhost.pem
//! ```

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use demo::client::{ClientArgs, TIME_LIMIT};
use reqwest::Url;

/// Prints a page on standard output.
#[derive(Parser)]
#[command(name = "reqwest_client")]
struct Args {
    /// The page to get
    #[arg(default_value = "https://127.0.0.1:8443/")]
    url: Url,

    #[command(flatten)]
    tls: ClientArgs,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    demo::exit_code(get(Args::parse()).await)
}

async fn get(Args { url, tls }: Args) -> Result<()> {
    let client = reqwest::Client::builder()
        .tls_backend_preconfigured(tls.config()?)
        .https_only(true)
        .no_proxy()
        .timeout(TIME_LIMIT)
        .build()?;

    let mut response = client.get(url).send().await?.error_for_status()?;
    while let Some(chunk) = response.chunk().await? {
        io::stdout().write_all(&chunk)?;
    }
    Ok(())
}
