//! A server on tonic. `config` comes from `rustls_sntrup::server_config`.
//!
//! Give this to `serve_with_incoming`, with no `tls_config`. It needs one of tonic's `tls-` features, and
//! `Request::peer_certs` works as before.

use std::{io, sync::Arc, time::Duration};

use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::{TlsAcceptor, server::TlsStream};
use tokio_stream::wrappers::ReceiverStream;

pub fn incoming(
    listener: TcpListener,
    mut config: rustls::ServerConfig,
) -> ReceiverStream<io::Result<TlsStream<TcpStream>>> {
    config.alpn_protocols = vec![b"h2".to_vec()];
    let acceptor = TlsAcceptor::from(Arc::new(config));
    let (sender, receiver) = tokio::sync::mpsc::channel(64);
    tokio::spawn(async move {
        loop {
            let accepted = tokio::select! {
                accepted = listener.accept() => accepted,
                () = sender.closed() => return,
            };
            let Ok((tcp, _)) = accepted else {
                // Descriptors have run out, or the client has gone.
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            _ = tcp.set_nodelay(true);
            let (handshake, sender) = (acceptor.accept(tcp), sender.clone());
            // A task for each, so that a slow client holds up no other.
            tokio::spawn(async move {
                if let Ok(Ok(tls)) = tokio::time::timeout(Duration::from_secs(10), handshake).await
                {
                    _ = sender.send(Ok(tls)).await;
                }
            });
        }
    });
    ReceiverStream::new(receiver)
}
