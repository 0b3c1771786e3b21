//! TLS 1.3 over sntrup761, with keys from the pool and with lone keys, timed beside X25519.
//!
//! ```text
//! cargo run --release --example handshake
//! ```
//!
//! The client and the server share one thread and talk over loopback. A handshake's time therefore
//! covers both ends, the TCP connection and the certificate.
//!
//! Each end has a single group here, for the sake of the race. `docs/tls.md` has real set-ups.

use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustls::client::Resumption;
use rustls::crypto::aws_lc_rs::{self, kx_group::X25519};
use rustls::crypto::{CryptoProvider, SupportedKxGroup};
use rustls::version::TLS13;
use rustls::{ClientConfig, ClientConnection, Connection, ServerConfig, ServerConnection};
use rustls_sntrup::sntrup_batch::{Pool, PoolOptions};
use rustls_sntrup::sntrup_kem::{Backend, Sntrup761};
use rustls_sntrup::{Group, SNTRUP761, group_name};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Handshakes for each row. The pool starts empty, so every key is made within the timing.
const HANDSHAKES: u32 = 800;

/// Each key is made by itself, as in a program that makes one connection.
static NO_POOL: Pool<Sntrup761> = Pool::with_options(PoolOptions::new().unpooled());
static LONE: Group<Sntrup761> = Group::pure(0xFE00, &NO_POOL);

fn main() -> Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let contenders = [Ends::new(SNTRUP761)?, Ends::new(&LONE)?, Ends::new(X25519)?];
    let keys = ["pooled", "lone", "lone"];

    // The first connection seeds generators and pages in code. It takes no key from the pool.
    contenders[2].handshake(&listener)?;

    // The groups take turns, so that a busy machine slows all alike.
    let mut times = [Duration::ZERO; 3];
    for _ in 0..HANDSHAKES {
        for (ends, time) in contenders.iter().zip(&mut times) {
            let start = Instant::now();
            ends.handshake(&listener)?;
            *time += start.elapsed();
        }
    }

    println!("back end: {}", Backend::detect());
    println!("{HANDSHAKES} full handshakes for each row\n");
    println!("negotiated group    keys    handshakes/s");
    for ((Ends { group, .. }, keys), time) in contenders.into_iter().zip(keys).zip(times) {
        let name = format!("{} ({:#06x})", group_name(group), u16::from(group.name()));
        let rate = f64::from(HANDSHAKES) / time.as_secs_f64();
        println!("{name:<20}{keys:<8}{rate:>12.0}");
    }
    Ok(())
}

/// A client and a server that have one group, and resume no session.
struct Ends {
    group: &'static dyn SupportedKxGroup,
    client: Arc<ClientConfig>,
    server: Arc<ServerConfig>,
}

impl Ends {
    fn new(group: &'static dyn SupportedKxGroup) -> Result<Self> {
        let provider = Arc::new(CryptoProvider {
            kx_groups: vec![group],
            ..aws_lc_rs::default_provider()
        });
        let identity = rcgen::generate_simple_self_signed(["localhost".into()])?;
        let certificate = identity.cert.der();
        let mut roots = rustls::RootCertStore::empty();
        roots.add(certificate.clone())?;

        let mut client = ClientConfig::builder_with_provider(Arc::clone(&provider))
            .with_protocol_versions(&[&TLS13])?
            .with_root_certificates(roots)
            .with_no_client_auth();
        client.resumption = Resumption::disabled();
        let mut server = ServerConfig::builder_with_provider(provider)
            .with_protocol_versions(&[&TLS13])?
            .with_no_client_auth()
            .with_single_cert(vec![certificate.clone()], identity.signing_key.into())?;
        server.send_tls13_tickets = 0;
        Ok(Self {
            group,
            client: client.into(),
            server: server.into(),
        })
    }

    fn handshake(&self, listener: &TcpListener) -> Result<()> {
        let client = ClientConnection::new(Arc::clone(&self.client), "localhost".try_into()?)?;
        let mut client = Peer::new(client.into(), TcpStream::connect(listener.local_addr()?)?)?;
        let server = ServerConnection::new(Arc::clone(&self.server))?;
        let mut server = Peer::new(server.into(), listener.accept()?.0)?;

        client.send_to(&mut server)?;
        server.send_to(&mut client)?;
        client.send_to(&mut server)?;

        let negotiated = client.tls.negotiated_key_exchange_group();
        assert_eq!(
            negotiated.map(|group| group.name()),
            Some(self.group.name())
        );
        assert!(!server.tls.is_handshaking());
        Ok(())
    }
}

struct Peer {
    tls: Connection,
    tcp: TcpStream,
}

impl Peer {
    fn new(tls: Connection, tcp: TcpStream) -> Result<Self> {
        tcp.set_nodelay(true)?;
        tcp.set_read_timeout(Some(Duration::from_secs(30)))?;
        Ok(Self { tls, tcp })
    }

    /// Passes one flight, which is small enough to wait in the socket.
    fn send_to(&mut self, other: &mut Self) -> Result<()> {
        let mut unread = 0;
        while self.tls.wants_write() {
            unread += self.tls.write_tls(&mut self.tcp)?;
        }
        while unread > 0 {
            match other.tls.read_tls(&mut other.tcp)? {
                0 => return Err("the connection closed".into()),
                read => unread = unread.saturating_sub(read),
            }
            other.tls.process_new_packets()?;
        }
        Ok(())
    }
}
