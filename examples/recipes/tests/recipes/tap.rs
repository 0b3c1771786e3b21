//! A relay that reads the outcome of a handshake off the wire, whatever the stacks at its ends.

use std::net::SocketAddr;

use tokio::io::{self, AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;

use crate::identity::HOST;

/// A group for each ServerHello. A HelloRetryRequest is one too, so two mean a second round trip.
pub type Hellos = Vec<u16>;

pub const HYBRID: u16 = 0xFE71;
pub const ML_KEM: u16 = 0x11EC;

pub async fn listen() -> (TcpListener, SocketAddr) {
    let listener = TcpListener::bind((HOST, 0)).await.unwrap();
    let address = listener.local_addr().unwrap();
    (listener, address)
}

/// Gives `client` a URL for one connection to `server`.
pub async fn watch<T>(server: SocketAddr, client: impl AsyncFnOnce(String) -> T) -> (Hellos, T) {
    let (listener, address) = listen().await;
    let (report, hellos) = oneshot::channel();
    tokio::spawn(async move {
        let (mut near_in, mut near_out) = listener.accept().await?.0.into_split();
        let (mut far_in, mut far_out) = TcpStream::connect(server).await?.into_split();
        tokio::spawn(async move { io::copy(&mut near_in, &mut far_out).await });

        let mut hellos = Hellos::new();
        loop {
            let mut header = [0; 5];
            far_in.read_exact(&mut header).await?;
            let mut body = vec![0; number(&header[3..]).into()];
            far_in.read_exact(&mut body).await?;
            near_out.write_all(&[&header[..], &body].concat()).await?;
            match header[0] {
                HANDSHAKE => hellos.push(group(&body)),
                ENCRYPTED => break,
                _ => {}
            }
        }
        report.send(hellos).unwrap();
        io::copy(&mut far_in, &mut near_out).await
    });
    let result = client(format!("https://{address}")).await;
    (hellos.await.unwrap(), result)
}

const HANDSHAKE: u8 = 22;
const ENCRYPTED: u8 = 23;
const KEY_SHARE: u16 = 51;

fn group(hello: &[u8]) -> u16 {
    // The header, the version and the random; a session id; the suite, the compression and a length.
    let session_id = &hello[4 + 2 + 32..];
    let mut extensions = &session_id[1 + usize::from(session_id[0]) + 5..];
    while number(extensions) != KEY_SHARE {
        extensions = &extensions[4 + usize::from(number(&extensions[2..]))..];
    }
    number(&extensions[4..])
}

fn number(bytes: &[u8]) -> u16 {
    u16::from_be_bytes([bytes[0], bytes[1]])
}
