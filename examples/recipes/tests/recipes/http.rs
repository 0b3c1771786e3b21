//! axum, hyper and reqwest.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::process::{self, Command};
use std::{env, fs};

use axum::{Router, routing::get};
use axum_server::tls_rustls::RustlsConfig;
use hyper::{Response, Version, service::service_fn};
use hyper_util::rt::{TokioExecutor, TokioIo};
use hyper_util::server::conn::auto;
use rustls::crypto::aws_lc_rs::{default_provider, kx_group::X25519};
use sntrup_recipes::{hyper_client, hyper_server};

use crate::bounded;
use crate::identity::*;
use crate::tap::{self, HYBRID, Hellos, ML_KEM};

const HTTP_2: Version = Version::HTTP_2;

async fn start_axum(tls: RustlsConfig) -> SocketAddr {
    let (listener, address) = tap::listen().await;
    let app = Router::new().route("/", get(async || "page"));
    let server = axum_server::from_tcp_rustls(listener.into_std().unwrap(), tls).unwrap();
    tokio::spawn(server.serve(app.into_make_service()));
    address
}

async fn our_axum() -> SocketAddr {
    start_axum(sntrup_recipes::axum::tls(our_server())).await
}

async fn stock_tls() -> RustlsConfig {
    // Both of rustls's libraries are enabled here, so it has no default of its own.
    _ = default_provider().install_default();
    let (cert, key) = (chain()[0].to_vec(), key().secret_der().to_vec());
    RustlsConfig::from_der(vec![cert], key).await.unwrap()
}

/// Each page names its connection's group.
async fn start_hyper(config: rustls::ServerConfig) -> SocketAddr {
    let (listener, address) = tap::listen().await;
    let acceptor = hyper_server::acceptor(config);
    tokio::spawn(async move {
        while let Ok((tcp, _)) = listener.accept().await {
            let tls = acceptor.accept(tcp).await.unwrap();
            let group = sntrup_recipes::log::key_exchange(tls.get_ref().1).unwrap();
            let page = Ok::<_, Infallible>(Response::new(group));
            tokio::spawn(async move {
                let service = service_fn(move |_| std::future::ready(page.clone()));
                let server = auto::Builder::new(TokioExecutor::new());
                _ = server.serve_connection(TokioIo::new(tls), service).await;
            });
        }
    });
    address
}

fn stock_reqwest() -> reqwest::ClientBuilder {
    let root = reqwest::Certificate::from_der(&chain()[0]).unwrap();
    reqwest::Client::builder().tls_certs_only([root])
}

/// Neither client speaks HTTP/2 unless ALPN has chosen it.
async fn with_reqwest(client: reqwest::ClientBuilder, server: SocketAddr) -> (Hellos, Version) {
    let client = client.no_proxy().build().unwrap();
    tap::watch(server, async |url| {
        let response = client.get(url).send().await.unwrap();
        response.error_for_status().unwrap().version()
    })
    .await
}

async fn with_our_hyper(server: SocketAddr) -> (Hellos, Version) {
    let client = hyper_client::client(our_client());
    tap::watch(server, async |url| {
        let response = client.get(url.parse().unwrap()).await.unwrap();
        assert!(response.status().is_success());
        response.version()
    })
    .await
}

#[tokio::test]
async fn the_servers_give_each_client_its_own() {
    bounded(async {
        for server in [our_axum().await, start_hyper(our_server()).await] {
            assert_eq!(with_our_hyper(server).await, (vec![HYBRID], HTTP_2));
            assert_eq!(
                with_reqwest(stock_reqwest(), server).await,
                (vec![ML_KEM], HTTP_2)
            );
            let old = with_reqwest(stock_reqwest().http1_only(), server).await;
            assert_eq!(old, (vec![ML_KEM], Version::HTTP_11));
        }
    })
    .await;
}

#[tokio::test]
async fn hyper_loses_nothing_with_a_stock_server() {
    bounded(async {
        let server = start_axum(stock_tls().await).await;
        assert_eq!(
            with_reqwest(stock_reqwest(), server).await,
            (vec![ML_KEM], HTTP_2)
        );
        assert_eq!(with_our_hyper(server).await, (vec![ML_KEM], HTTP_2));
    })
    .await;
}

#[tokio::test]
async fn axum_keeps_sntrup_only_if_it_is_renewed_as_the_guide_says() {
    bounded(async {
        let tls = stock_tls().await;
        let server = start_axum(tls.clone()).await;
        sntrup_recipes::axum::renew(&tls, our_server());
        assert_eq!(with_our_hyper(server).await, (vec![HYBRID], HTTP_2));

        let (cert, key) = (chain()[0].to_vec(), key().secret_der().to_vec());
        tls.reload_from_der(vec![cert], key).await.unwrap();
        assert_eq!(with_our_hyper(server).await, (vec![ML_KEM], HTTP_2));
    })
    .await;
}

#[tokio::test]
async fn a_server_can_name_the_group() {
    bounded(async {
        let url = format!("https://{}", start_hyper(our_server()).await);
        let client = stock_reqwest().no_proxy().build().unwrap();
        let page = client.get(&url).send().await.unwrap().text().await;
        assert_eq!(page.unwrap(), "X25519MLKEM768");
    })
    .await;
}

#[tokio::test]
async fn the_tap_sees_a_retry() {
    bounded(async {
        let mut provider = default_provider();
        provider.kx_groups = vec![X25519];
        let builder = rustls::ServerConfig::builder_with_provider(provider.into());
        let builder = builder.with_safe_default_protocol_versions().unwrap();
        let config = builder
            .with_no_client_auth()
            .with_single_cert(chain(), key());
        let server = start_hyper(config.unwrap()).await;
        assert_eq!(with_reqwest(stock_reqwest(), server).await.0, [0x1D, 0x1D]);
        assert_eq!(with_our_hyper(server).await.0, [0x1D, 0x1D]);
    })
    .await;
}

/// The recipe trusts the system's roots, which only the environment can change. So the test runs
/// again as a child, with a file of its own there.
#[tokio::test]
async fn reqwest_gets_sntrup_and_loses_nothing() {
    let Some(file) = env::var_os("RECIPES_ROOTS") else {
        let file = format!(
            "{}/roots-{}.pem",
            env!("CARGO_TARGET_TMPDIR"),
            process::id()
        );
        let child = Command::new(env::current_exe().unwrap())
            .args(["--exact", "http::reqwest_gets_sntrup_and_loses_nothing"])
            .envs([("RECIPES_ROOTS", &file), ("SSL_CERT_FILE", &file)])
            .env_remove("SSL_CERT_DIR")
            .output();
        let child = child.unwrap();
        assert!(child.status.success(), "{child:#?}");
        // This also shows that the child ran the test.
        return fs::remove_file(file).unwrap();
    };
    fs::write(file, IDENTITY.cert.pem()).unwrap();

    bounded(async {
        let ours = || sntrup_recipes::reqwest::builder().unwrap();
        assert_eq!(
            with_reqwest(ours(), our_axum().await).await,
            (vec![HYBRID], HTTP_2)
        );
        let stock = start_axum(stock_tls().await).await;
        assert_eq!(with_reqwest(ours(), stock).await, (vec![ML_KEM], HTTP_2));
    })
    .await;
}
