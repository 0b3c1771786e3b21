//! Serving TCP connections until a signal comes, then shutting down gracefully.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use crate::log;

/// Accepting fails when descriptors run out. Trying again at once would only spin.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

/// The flags that limit how long a server waits.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Patience {
    /// How long it may take to set up a connection
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    handshake_timeout: Duration,

    /// How long open connections may go on after SIGINT or SIGTERM
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    grace: Duration,
}

impl Patience {
    /// Gives up on `setup` after `--handshake-timeout`.
    pub async fn handshake<T>(self, setup: impl Future<Output = Result<T>>) -> Result<T> {
        let limit = self.handshake_timeout;
        let outcome = timeout(limit, setup).await;
        outcome.map_err(|_| anyhow!("no handshake within {limit:?} (--handshake-timeout)"))?
    }
}

fn seconds(text: &str) -> Result<Duration> {
    let duration = Duration::try_from_secs_f64(text.parse()?)?;
    ensure!(!duration.is_zero(), "it must be more than zero");
    Ok(duration)
}

/// Listens on the address given as `--listen`, and runs `handle` for each connection.
///
/// SIGINT or SIGTERM closes the listener. Open connections then have `--grace` to finish, unless a
/// second signal comes first.
pub async fn run<F: Future<Output = Result<()>> + Send + 'static>(
    address: SocketAddr,
    patience: Patience,
    handle: impl Fn(TcpStream) -> F,
) -> Result<()> {
    let stop = stop_signal()?;
    let listener = TcpListener::bind(address).await;
    let listener = listener.with_context(|| format!("--listen {address}"))?;
    log::line(format!("listening on {}", listener.local_addr()?));

    let mut open = serve(listener, stop, handle).await;
    let insist = stop_signal()?;
    log::line("shutting down");
    tokio::select! {
        () = async { while open.join_next().await.is_some() {} } => {}
        () = sleep(patience.grace) => {}
        () = insist => {}
    }
    if !open.is_empty() {
        log::line(format!("connections cut off: {}", open.len()));
    }
    open.shutdown().await;
    Ok(())
}

/// Spawns `handle` for each connection until `stop`, and returns the tasks that are left.
pub async fn serve<F: Future<Output = Result<()>> + Send + 'static>(
    listener: TcpListener,
    stop: impl Future<Output = ()>,
    handle: impl Fn(TcpStream) -> F,
) -> JoinSet<()> {
    let mut stop = pin!(stop);
    let mut open = JoinSet::new();
    loop {
        let accepted = tokio::select! {
            accepted = accept(&listener) => accepted,
            Some(_) = open.join_next() => continue,
            () = &mut stop => return open,
        };
        match accepted {
            Ok((tcp, peer)) => {
                let connection = handle(tcp);
                open.spawn(async move {
                    if let Err(error) = connection.await {
                        log::line(format!("{peer}: {error:#}"));
                    }
                });
            }
            Err(error) => {
                log::line(format!("cannot accept a connection: {error}"));
                sleep(PAUSE_AFTER_ERROR).await;
            }
        }
    }
}

async fn accept(listener: &TcpListener) -> io::Result<(TcpStream, SocketAddr)> {
    let (tcp, peer) = listener.accept().await?;
    tcp.set_nodelay(true)?;
    Ok((tcp, peer))
}

/// Catches signals from the moment of the call, not only from the first poll.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
