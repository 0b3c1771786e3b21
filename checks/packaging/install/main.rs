//! Times a process's first TLS handshake, with both ends on one thread, then uses the KEM and SSH.
//!
//! It reads `cert.der` and `key.der`. An argument gives the thread that many KiB of stack.

use std::time::Instant;
use std::{env, fs, thread};

use rustls::{ClientConfig, ClientConnection, Connection, ServerConfig, ServerConnection};
use sntrup_kem::kem::{Decapsulate, Encapsulate, Kem};
use sntrup_kem::{Sntrup761, SystemRng};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

fn main() -> Result<()> {
    let mut thread = thread::Builder::new();
    if let Some(kib) = env::args().nth(1) {
        thread = thread.stack_size(kib.parse::<usize>()? * 1024);
    }
    let work = thread.spawn(|| handshake().map(|()| exchange()).map(|()| ssh_exchange()))?;
    work.join().map_err(|_| "the thread panicked")?
}

fn handshake() -> Result<()> {
    let (client, server) = configs()?;

    let start = Instant::now();
    let mut client = ClientConnection::new(client.into(), "localhost".try_into()?)?.into();
    let mut server = ServerConnection::new(server.into())?.into();
    deliver(&mut client, &mut server)?;
    deliver(&mut server, &mut client)?;
    deliver(&mut client, &mut server)?;
    let time = start.elapsed();

    for end in [client, server] {
        assert!(!end.is_handshaking());
        let group = end.negotiated_key_exchange_group().ok_or("no group")?;
        assert_eq!(group.name(), rustls_sntrup::X25519_SNTRUP761.name());
    }
    println!("first X25519_SNTRUP761 handshake: {time:.1?}");
    Ok(())
}

fn configs() -> Result<(ClientConfig, ServerConfig)> {
    let (cert, key) = (fs::read("cert.der")?, fs::read("key.der")?);
    let mut roots = rustls::RootCertStore::empty();
    roots.add(cert.clone().into())?;
    let client = rustls_sntrup::client_config(rustls_sntrup::provider(), |provider| {
        ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .map(|builder| builder.with_root_certificates(roots).with_no_client_auth())
    })?;
    let key = key.try_into()?;
    let server = rustls_sntrup::server_config(rustls_sntrup::provider(), |provider| {
        ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_single_cert(vec![cert.into()], key)
    })?;

    // This panics if adding us has enabled a second crypto library.
    #[allow(deprecated)]
    ClientConfig::builder();
    Ok((client, server))
}

fn deliver(from: &mut Connection, to: &mut Connection) -> Result<()> {
    let mut wire = Vec::new();
    while from.wants_write() {
        from.write_tls(&mut wire)?;
    }
    let mut wire = &wire[..];
    while to.wants_read() && !wire.is_empty() {
        to.read_tls(&mut wire)?;
        to.process_new_packets()?;
    }
    Ok(())
}

fn exchange() {
    let (dk, ek) = Sntrup761::generate_keypair();
    let (ciphertext, sent) = ek.encapsulate();
    assert_eq!(dk.decapsulate(&ciphertext), sent);
}

fn ssh_exchange() {
    let client = sntrup_ssh::Client::new(&mut SystemRng).unwrap();
    let (reply, secret) = sntrup_ssh::respond(client.share(), &mut SystemRng).unwrap();
    assert_eq!(client.finish(&reply), Ok(secret));
}
