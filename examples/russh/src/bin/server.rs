//! Serves one SSH connection on loopback. It runs no command, but says which one it was given.

use std::env;
use std::time::Duration;

use anyhow::{Context, bail};
use russh::keys::{PublicKey, load_public_key, load_secret_key};
use russh::server::{self, Auth, ChannelOpenHandle, Msg, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId};
use sntrup_russh_examples::preferred;
use tokio::net::TcpListener;

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let [host_key, user_key] = &Vec::from_iter(env::args().skip(1))[..] else {
        bail!("usage: server HOST_KEY USER_KEY.pub");
    };
    let mut config = server::Config::default();
    config.keys =
        vec![load_secret_key(host_key, None).with_context(|| format!("cannot read {host_key}"))?];
    config.preferred = preferred();
    config.inactivity_timeout = Some(Duration::from_secs(60));
    let user_key = load_public_key(user_key).with_context(|| format!("cannot read {user_key}"))?;

    let listener = TcpListener::bind("127.0.0.1:0").await?;
    println!("Listening on {}", listener.local_addr()?);
    let (stream, _) = listener.accept().await?;
    server::run_stream(config.into(), stream, Greeter { user_key })
        .await?
        .await
}

struct Greeter {
    user_key: PublicKey,
}

impl server::Handler for Greeter {
    type Error = anyhow::Error;

    async fn auth_publickey(
        &mut self,
        _: &str,
        key: VerifiedPublicKey<'_>,
    ) -> anyhow::Result<Auth> {
        let is_known = key.public_key.key_data() == self.user_key.key_data();
        Ok(if is_known {
            Auth::Accept
        } else {
            Auth::reject()
        })
    }

    async fn channel_open_session(
        &mut self,
        _: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> anyhow::Result<()> {
        reply.accept().await;
        Ok(())
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        command: &[u8],
        session: &mut Session,
    ) -> anyhow::Result<()> {
        session.channel_success(channel)?;
        session.data(channel, [b"You asked for: ", command, b"\n"].concat())?;
        session.exit_status_request(channel, 0)?;
        Ok(session.close(channel)?)
    }
}
