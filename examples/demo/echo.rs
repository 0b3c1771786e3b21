//! A server and a client for counting full TLS 1.3 handshakes. Neither resumes sessions.

use std::future;
use std::io::ErrorKind::{ConnectionReset, UnexpectedEof};
use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rustls::client::Resumption;
use rustls::version::TLS13;
use rustls::{ClientConfig, RootCertStore, ServerConfig};
use rustls_sntrup::group_name;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};
use tokio::time::timeout;
use tokio_rustls::{TlsAcceptor, TlsConnector};

use crate::client::Address;
use crate::groups::{self, Group};
use crate::identity::Identity;
use crate::listener;

const TIME_LIMIT: Duration = Duration::from_secs(30);
const BACKLOG: u32 = 4096;
const LONGEST_MESSAGE: u64 = 1024;

/// Starts a server on a free loopback port. It lasts as long as the runtime.
pub fn spawn_server(groups: &[Group], identity: &Identity) -> Result<Address> {
    // Each client offers a single group, so how the server ranks them does not matter.
    let builder = ServerConfig::builder_with_provider(groups::provider(groups).into());
    let mut config = identity.serve(builder.with_protocol_versions(&[&TLS13])?);
    config.send_tls13_tickets = 0;
    let acceptor = TlsAcceptor::from(Arc::new(config));

    let host = IpAddr::from(Ipv4Addr::LOCALHOST);
    let socket = TcpSocket::new_v4()?;
    socket.bind((host, 0).into())?;
    let port = socket.local_addr()?.port();
    tokio::spawn(listener::serve(
        socket.listen(BACKLOG)?,
        future::pending(),
        move |tcp| answer(acceptor.clone(), tcp),
    ));
    Ok(Address {
        host: host.into(),
        port,
    })
}

async fn answer(acceptor: TlsAcceptor, tcp: TcpStream) -> Result<()> {
    let mut tls = acceptor.accept(tcp).await?;
    let mut message = Vec::new();
    let mut request = (&mut tls).take(LONGEST_MESSAGE);
    request.read_to_end(&mut message).await?;
    tls.write_all(&message).await?;
    Ok(tls.shutdown().await?)
}

/// A client that offers one group to one server.
#[derive(Clone, Debug)]
pub struct Client {
    config: Arc<ClientConfig>,
    group: Group,
    server: Address,
}

impl Client {
    /// A client for a server whose certificate `roots` vouches for.
    pub fn new(group: Group, server: &Address, roots: &RootCertStore) -> Result<Self> {
        let mut config = ClientConfig::builder_with_provider(groups::provider(&[group]).into())
            .with_protocol_versions(&[&TLS13])?
            .with_root_certificates(roots.clone())
            .with_no_client_auth();
        config.resumption = Resumption::disabled();
        Ok(Self {
            config: config.into(),
            group,
            server: server.clone(),
        })
    }

    /// Connects, has `message` echoed, and closes. An empty message suits any TLS server.
    pub async fn echo(&self, message: &[u8]) -> Result<()> {
        let outcome = timeout(TIME_LIMIT, self.converse(message)).await;
        let outcome = outcome.unwrap_or_else(|elapsed| Err(elapsed.into()));
        outcome.with_context(|| format!("{} with {}", group_name(self.group), self.server))
    }

    async fn converse(&self, message: &[u8]) -> Result<()> {
        let tcp = self.server.connect().await?;
        // Ending with a reset frees the port at once. Ports held in TIME-WAIT would make `connect`
        // ever slower, and then run out.
        tcp.set_zero_linger()?;
        let connector = TlsConnector::from(Arc::clone(&self.config));
        let mut tls = connector.connect(self.server.host.clone(), tcp).await?;
        let negotiated = tls.get_ref().1.negotiated_key_exchange_group();
        ensure!(
            negotiated.map(|group| group.name()) == Some(self.group.name()),
            "negotiated {negotiated:?}"
        );

        tls.write_all(message).await?;
        // Not `shutdown`, whose FIN would lead to TIME-WAIT after all.
        tls.get_mut().1.send_close_notify();
        tls.flush().await?;

        let mut reply = Vec::new();
        match tls.take(LONGEST_MESSAGE).read_to_end(&mut reply).await {
            // Many servers hang up without a close_notify of their own.
            Err(error) if matches!(error.kind(), UnexpectedEof | ConnectionReset) => {}
            outcome => _ = outcome?,
        }
        ensure!(reply.starts_with(message), "the message did not come back");
        Ok(())
    }
}
