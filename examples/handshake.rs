//! TLS 1.3 over sntrup761, timed beside X25519.
//!
//! ```text
//! cargo run --release --example handshake
//! ```
//!
//! The client and the server share one thread and talk over loopback. A handshake's time therefore
//! covers both ends, the TCP connection, the certificate and one echoed message.
//!
//! Each end gets its group from `demo::groups::provider`, which only names it in a provider.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use demo::echo::{self, Client};
use demo::identity::{KeyType, SelfSigned};
use rustls::crypto::aws_lc_rs::kx_group::X25519;
use rustls_sntrup::{SNTRUP761, group_name};
use sntrup_kem::Backend;

/// Handshakes for each group. The pool starts empty, so every key is made within the timing.
const HANDSHAKES: u32 = 800;
const MESSAGE: &[u8] = b"Hello over TLS 1.3";

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    demo::exit_code(compare().await)
}

async fn compare() -> Result<()> {
    let groups = [SNTRUP761, X25519];
    let certificate = SelfSigned::new(KeyType::Ecdsa)?;
    let server = echo::spawn_server(&groups, &certificate.identity)?;
    let client = |group| Client::new(group, &server, &certificate.roots);
    let clients = [client(groups[0])?, client(groups[1])?];

    // The first connection seeds generators and pages in code. It takes no key from the pool.
    client(X25519)?.echo(MESSAGE).await?;

    // The groups take turns, so that a busy machine slows both alike.
    let mut times = [Duration::ZERO; 2];
    for _ in 0..HANDSHAKES {
        for (client, time) in clients.iter().zip(&mut times) {
            let start = Instant::now();
            client.echo(MESSAGE).await?;
            *time += start.elapsed();
        }
    }

    println!("back end: {}", Backend::detect());
    println!("{HANDSHAKES} full handshakes for each group, each with an echoed message\n");
    println!("negotiated group    handshakes/s");
    for (group, time) in groups.into_iter().zip(times) {
        let name = format!("{} ({:#06x})", group_name(group), u16::from(group.name()));
        let rate = f64::from(HANDSHAKES) / time.as_secs_f64();
        println!("{name:<20}{rate:>12.0}");
    }
    Ok(())
}
