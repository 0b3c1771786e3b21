//! Carries plain TCP through TLS with sntrup, in the role of stunnel in the OpenSSLNTRU paper.
//!
//! ```text
//! program ──plain──► tunnel client ──TLS──► tunnel server ──plain──► service
//!               127.0.0.1:8080         127.0.0.1:8443          127.0.0.1:8000
//!
//! cargo run --release --example tunnel -- server --cert chain.pem --key key.pem
//! cargo run --release --example tunnel -- client --ca ca.pem
//! ```
//!
//! When one direction ends, the other stays open. When the TLS side breaks, the plain side is reset, so
//! that truncated data does not look complete. SIGINT or SIGTERM closes the listener, and open
//! connections have `--grace` seconds to finish unless a second signal comes. If standard error is
//! closed or full, the log's lines are dropped and traffic goes on.

use std::net::SocketAddr;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use clap::Parser;
use demo::client::{Address, ClientArgs};
use demo::listener::{self, Patience};
use demo::server::ServerArgs;
use rustls::pki_types::{InvalidDnsNameError, ServerName};
use tokio::net::TcpStream;
use tokio_rustls::{TlsAcceptor, TlsConnector, TlsStream};

/// Carries plain TCP through TLS with sntrup, until it is interrupted.
#[derive(Parser)]
#[command(name = "tunnel")]
enum Role {
    /// Accept TLS, and pass what it carries to a plain service
    Server(Server),
    /// Accept plain connections, and carry each to a TLS server
    Client(Client),
}

#[derive(clap::Args)]
struct Server {
    /// Where to accept TLS
    #[arg(long, value_name = "IP:PORT", default_value = "127.0.0.1:8443")]
    listen: SocketAddr,

    /// The plain service
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:8000")]
    connect: Address,

    #[command(flatten)]
    tls: ServerArgs,

    #[command(flatten)]
    patience: Patience,
}

#[derive(clap::Args)]
struct Client {
    /// Where to accept plain connections
    #[arg(long, value_name = "IP:PORT", default_value = "127.0.0.1:8080")]
    listen: SocketAddr,

    /// The TLS server
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:8443")]
    connect: Address,

    /// The name in the server's certificate [default: the host in --connect]
    #[arg(long, value_name = "NAME", value_parser = server_name)]
    server_name: Option<ServerName<'static>>,

    #[command(flatten)]
    tls: ClientArgs,

    #[command(flatten)]
    patience: Patience,
}

fn server_name(text: &str) -> Result<ServerName<'static>, InvalidDnsNameError> {
    text.to_owned().try_into()
}

#[tokio::main]
async fn main() -> ExitCode {
    demo::exit_code(match Role::parse() {
        Role::Server(server) => Arc::new(server).run().await,
        Role::Client(client) => Arc::new(client).run().await,
    })
}

impl Server {
    async fn run(self: Arc<Self>) -> Result<()> {
        let acceptor = self.tls.acceptor()?;
        let handle = |tcp| Arc::clone(&self).terminate(tcp, acceptor.clone());
        listener::run(self.listen, self.patience, handle).await
    }

    /// The service hears of a client only once its handshake has succeeded.
    async fn terminate(self: Arc<Self>, tcp: TcpStream, acceptor: TlsAcceptor) -> Result<()> {
        let setup = async {
            let tls = acceptor.accept(tcp).await?;
            Ok((tls, self.connect.connect().await?))
        };
        let (tls, plain) = self.patience.handshake(setup).await?;
        relay(Plain::new(plain), tls.into()).await
    }
}

impl Client {
    async fn run(self: Arc<Self>) -> Result<()> {
        let connector = TlsConnector::from(Arc::new(self.tls.config()?));
        let handle = |tcp| Arc::clone(&self).originate(Plain::new(tcp), connector.clone());
        listener::run(self.listen, self.patience, handle).await
    }

    async fn originate(self: Arc<Self>, plain: Plain, connector: TlsConnector) -> Result<()> {
        let name = self.server_name.as_ref().unwrap_or(&self.connect.host);
        let setup = async {
            let tcp = self.connect.connect().await?;
            Ok(connector.connect(name.clone(), tcp).await?)
        };
        let tls = self.patience.handshake(setup).await?;
        relay(plain, tls.into()).await
    }
}

/// Copies both ways until both have ended. One way's end is passed on while the other stays open.
async fn relay(mut plain: Plain, mut tls: TlsStream<TcpStream>) -> Result<()> {
    let (tcp, state) = tls.get_ref();
    demo::log::line(format!(
        "{}: {}",
        tcp.peer_addr()?,
        demo::groups::negotiated(state)
    ));
    tokio::io::copy_bidirectional(&mut plain.tcp, &mut tls).await?;
    plain.complete = true;
    Ok(())
}

/// The plain side of a connection. It is reset unless it completes, because an ordinary close would
/// pass off a truncated stream as a whole one.
struct Plain {
    tcp: TcpStream,
    complete: bool,
}

impl Plain {
    fn new(tcp: TcpStream) -> Self {
        Self {
            tcp,
            complete: false,
        }
    }
}

impl Drop for Plain {
    fn drop(&mut self) {
        if !self.complete {
            // This fails only if the connection is already gone.
            _ = self.tcp.set_zero_linger();
        }
    }
}
