//! An HTTPS server on hyper, which tells each client what group it negotiated.
//!
//! ```text
//! cargo run --release --example https_server -- --self-signed target/localhost.pem
//! ```

use std::convert::Infallible;
use std::net::SocketAddr;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use demo::listener::{self, Patience};
use demo::server::ServerArgs;
use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;
use tokio_rustls::TlsAcceptor;

/// Serves HTTPS until it is interrupted: over sntrup to clients that have it, and as usual to others.
#[derive(Parser)]
#[command(name = "https_server")]
struct Args {
    /// Where to listen
    #[arg(long, value_name = "IP:PORT", default_value = "127.0.0.1:8443")]
    listen: SocketAddr,

    #[command(flatten)]
    tls: ServerArgs,

    #[command(flatten)]
    patience: Patience,
}

#[tokio::main]
async fn main() -> ExitCode {
    demo::exit_code(run(Args::parse()).await)
}

async fn run(args: Args) -> Result<()> {
    let acceptor = args.tls.acceptor()?;
    let handle = |tcp| answer(tcp, acceptor.clone(), args.patience);
    listener::run(args.listen, args.patience, handle).await
}

async fn answer(tcp: TcpStream, acceptor: TlsAcceptor, patience: Patience) -> Result<()> {
    let tls = patience
        .handshake(async { Ok(acceptor.accept(tcp).await?) })
        .await?;
    let group = demo::groups::negotiated(tls.get_ref().1);

    let service = service_fn(async |_: Request<_>| {
        let mut response = Response::new(format!("Hello over {group}\n"));
        let text = HeaderValue::from_static("text/plain");
        response.headers_mut().insert(CONTENT_TYPE, text);
        Ok::<_, Infallible>(response)
    });
    // The timer limits the wait for a request. Without keep-alive, no idle client delays a shutdown.
    http1::Builder::new()
        .timer(TokioTimer::new())
        .keep_alive(false)
        .serve_connection(TokioIo::new(tls), service)
        .await?;
    Ok(())
}
