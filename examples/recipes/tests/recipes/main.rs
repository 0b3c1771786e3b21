//! Each recipe, on loopback, against our peer and against its stack's own set-up.

mod identity;
mod tap;

mod grpc;
mod guide;
mod http;
mod moving;
mod quic;

use std::time::Duration;

/// Only ends a test that would otherwise hang.
async fn bounded<T>(test: impl Future<Output = T>) -> T {
    let limit = Duration::from_secs(120);
    tokio::time::timeout(limit, test).await.unwrap()
}
