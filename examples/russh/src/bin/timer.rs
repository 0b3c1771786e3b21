//! Prints the median time of russh's key exchange in microseconds, with both ends in memory on one
//! thread. That includes X25519 and the Ed25519 signature.

use std::sync::Arc;
use std::time::Instant;

use russh::keys::{Algorithm, PrivateKey};
use russh::{client, server};
use sntrup_russh_examples::{Client, preferred};

struct Server;

impl server::Handler for Server {
    type Error = anyhow::Error;
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let key = PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519)?;
    let (mut client, mut server) = (client::Config::default(), server::Config::default());
    (client.preferred, server.preferred, server.keys) =
        (preferred(), preferred(), vec![key.clone()]);
    let (client, server) = (Arc::new(client), Arc::new(server));

    let mut times = Vec::new();
    for _ in 0..51 {
        let (near, far) = tokio::io::duplex(1 << 16);
        let host_key = key.public_key().clone();
        let start = Instant::now();
        let ends = tokio::try_join!(
            client::connect_stream(client.clone(), near, Client { host_key }),
            server::run_stream(server.clone(), far, Server),
        );
        times.push(start.elapsed());
        ends?;
    }
    times.sort();
    println!("{}", times[times.len() / 2].as_micros());
    Ok(())
}
