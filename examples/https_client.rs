//! An HTTPS client on hyper. With `https_server` running:
//!
//! ```text
//! cargo run --release --example https_client -- --ca target/localhost.pem
//! ```

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use demo::client::{Address, ClientArgs, TIME_LIMIT};
use http_body_util::BodyExt;
use hyper::client::conn::http1;
use hyper::header::HOST;
use hyper::{Request, Uri};
use hyper_util::rt::TokioIo;
use rustls::ClientConfig;
use tokio_rustls::TlsConnector;

/// Prints a page on standard output, and the negotiated group on standard error.
#[derive(Parser)]
#[command(name = "https_client")]
struct Args {
    /// The page to get
    #[arg(default_value = "https://127.0.0.1:8443/")]
    url: Uri,

    #[command(flatten)]
    tls: ClientArgs,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    demo::exit_code(run(Args::parse()).await)
}

async fn run(Args { url, tls }: Args) -> Result<()> {
    let outcome = tokio::time::timeout(TIME_LIMIT, get(&url, tls.config()?)).await;
    let outcome = outcome.with_context(|| format!("{url}: not done after {TIME_LIMIT:?}"))?;
    outcome.context(url)
}

async fn get(url: &Uri, config: ClientConfig) -> Result<()> {
    ensure!(url.scheme_str() == Some("https"), "not an https:// URL");
    let authority = url.authority().context("no host")?.as_str();
    let server: Address = match url.host() == Some(authority) {
        true => format!("{authority}:443").parse()?,
        false => authority.parse()?,
    };

    let tcp = server.connect().await?;
    let connector = TlsConnector::from(Arc::new(config));
    let tls = connector.connect(server.host, tcp).await?;
    demo::log::line(format!(
        "negotiated {}",
        demo::groups::negotiated(tls.get_ref().1)
    ));

    let (mut sender, connection) = http1::handshake(TokioIo::new(tls)).await?;
    tokio::spawn(connection);
    let path = url.path_and_query().map_or("/", |path| path.as_str());
    let request = Request::get(path).header(HOST, authority);
    let mut response = sender.send_request(request.body(String::new())?).await?;
    ensure!(response.status().is_success(), "{}", response.status());

    while let Some(frame) = response.frame().await {
        if let Some(data) = frame?.data_ref() {
            io::stdout().write_all(data)?;
        }
    }
    Ok(())
}
