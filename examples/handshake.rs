//! TLS 1.3 over sntrup761, timed beside X25519.
//!
//! ```text
//! cargo run --release --example handshake
//! ```
//!
//! The client and the server share one thread and talk over loopback. A handshake's time therefore
//! covers both ends, the TCP connection, the certificate and one echoed message.

use std::error::Error;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rcgen::{CertifiedKey, KeyPair};
use rustls::client::Resumption;
use rustls::crypto::aws_lc_rs::{self, kx_group::X25519};
use rustls::crypto::{CryptoProvider, SupportedKxGroup};
use rustls::version::TLS13;
use rustls::{ClientConfig, RootCertStore, ServerConfig};
use rustls_sntrup::SNTRUP761;
use sntrup_kem::Backend;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::{TlsAcceptor, TlsConnector};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Group = &'static dyn SupportedKxGroup;

/// Handshakes for each group. Keys come in batches of 32, and this leaves none unpaid or unused.
const HANDSHAKES: u32 = 25 * 32;
const TIME_LIMIT: Duration = Duration::from_secs(120);
const HOST: &str = "localhost";
const MESSAGE: &[u8] = b"Hello over TLS 1.3";

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let groups = [SNTRUP761, X25519];
    let identity = rcgen::generate_simple_self_signed([HOST.into()])?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let address = listener.local_addr()?;

    let times = tokio::select! {
        Err(error) = serve(listener, acceptor(&groups, &identity)?) => Err(error),
        times = time_handshakes(address, groups, &identity) => times,
        () = tokio::time::sleep(TIME_LIMIT) => Err(format!("not done after {TIME_LIMIT:?}").into()),
    }?;

    println!("back end: {}", Backend::detect());
    println!("{HANDSHAKES} full handshakes for each group, each with an echoed message\n");
    println!("negotiated group    handshakes/s");
    for (group, time) in groups.iter().zip(times) {
        let name = format!("{group:?} ({:#06x})", u16::from(group.name()));
        println!(
            "{name:<20}{:>12.0}",
            f64::from(HANDSHAKES) / time.as_secs_f64()
        );
    }
    Ok(())
}

/// This is all that it takes to use sntrup: name its group in the provider.
fn provider(groups: &[Group]) -> Arc<CryptoProvider> {
    Arc::new(CryptoProvider {
        kx_groups: groups.to_vec(),
        ..aws_lc_rs::default_provider()
    })
}

fn acceptor(groups: &[Group], identity: &CertifiedKey<KeyPair>) -> Result<TlsAcceptor> {
    let key = identity.signing_key.serialize_der().try_into()?;
    let mut config = ServerConfig::builder_with_provider(provider(groups))
        .with_protocol_versions(&[&TLS13])?
        .with_no_client_auth()
        .with_single_cert(vec![identity.cert.der().clone()], key)?;
    config.send_tls13_tickets = 0;
    Ok(Arc::new(config).into())
}

fn connector(group: Group, identity: &CertifiedKey<KeyPair>) -> Result<TlsConnector> {
    let mut roots = RootCertStore::empty();
    roots.add(identity.cert.der().clone())?;
    let mut config = ClientConfig::builder_with_provider(provider(&[group]))
        .with_protocol_versions(&[&TLS13])?
        .with_root_certificates(roots)
        .with_no_client_auth();
    config.resumption = Resumption::disabled();
    Ok(Arc::new(config).into())
}

/// Echoes one message on each connection, until it is dropped or something fails.
async fn serve(listener: TcpListener, acceptor: TlsAcceptor) -> Result<()> {
    loop {
        let (tcp, _) = listener.accept().await?;
        tcp.set_nodelay(true)?;
        let mut tls = acceptor.accept(tcp).await?;
        let mut message = [0; MESSAGE.len()];
        tls.read_exact(&mut message).await?;
        tls.write_all(&message).await?;
        tls.shutdown().await?;
    }
}

/// The total time for each group. They take turns, so that a busy machine slows both alike.
async fn time_handshakes(
    address: SocketAddr,
    groups: [Group; 2],
    identity: &CertifiedKey<KeyPair>,
) -> Result<[Duration; 2]> {
    let connectors = [
        connector(groups[0], identity)?,
        connector(groups[1], identity)?,
    ];
    // The first connection seeds generators and pages in code. It takes no key from the pool.
    echo(address, &connector(X25519, identity)?, X25519).await?;

    let mut times = [Duration::ZERO; 2];
    for _ in 0..HANDSHAKES {
        for turn in 0..2 {
            let start = Instant::now();
            echo(address, &connectors[turn], groups[turn]).await?;
            times[turn] += start.elapsed();
        }
    }
    Ok(times)
}

/// Connects, checks that the handshake settled on `group`, and has one message echoed.
async fn echo(address: SocketAddr, connector: &TlsConnector, group: Group) -> Result<()> {
    let tcp = TcpStream::connect(address).await?;
    tcp.set_nodelay(true)?;
    let mut tls = connector.connect(HOST.try_into()?, tcp).await?;
    let negotiated = tls.get_ref().1.negotiated_key_exchange_group();
    if negotiated.map(SupportedKxGroup::name) != Some(group.name()) {
        return Err(format!("negotiated {negotiated:?} instead of {group:?}").into());
    }

    tls.write_all(MESSAGE).await?;
    tls.flush().await?;
    let mut reply = Vec::new();
    tls.read_to_end(&mut reply).await?;
    if reply != MESSAGE {
        return Err("the echo differs from the message".into());
    }
    Ok(())
}
