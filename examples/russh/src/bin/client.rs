//! Logs in to an SSH server over sntrup761x25519-sha512, and runs a command there.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;
use std::{env, process::ExitCode};

use anyhow::{Context, bail, ensure};
use russh::keys::{PrivateKeyWithHashAlg, load_public_key, load_secret_key};
use russh::{ChannelMsg, client};
use sntrup_russh_examples::{Client, preferred};

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<ExitCode> {
    let [address, host_key, user, key, command] = &Vec::from_iter(env::args().skip(1))[..] else {
        bail!("usage: client HOST:PORT HOST_KEY.pub USER KEY COMMAND");
    };
    let host_key = load_public_key(host_key).with_context(|| format!("cannot read {host_key}"))?;
    let key = load_secret_key(key, None).with_context(|| format!("cannot read {key}"))?;

    let mut config = client::Config::default();
    config.preferred = preferred();
    config.inactivity_timeout = Some(Duration::from_secs(60));
    let mut session = client::connect(config.into(), address, Client { host_key }).await?;

    let key = PrivateKeyWithHashAlg::new(Arc::new(key), None);
    let login = session.authenticate_publickey(user, key).await?;
    ensure!(login.success(), "the server refused the key");

    let mut channel = session.channel_open_session().await?;
    channel.exec(true, command.as_str()).await?;
    let mut status = None;
    while let Some(message) = channel.wait().await {
        match message {
            ChannelMsg::Data { data } => io::stdout().write_all(&data)?,
            ChannelMsg::ExtendedData { data, .. } => io::stderr().write_all(&data)?,
            ChannelMsg::ExitStatus { exit_status } => status = Some(exit_status),
            _ => {}
        }
    }
    let status = status.context("the command gave no exit status")?;
    Ok(u8::try_from(status).map_or(ExitCode::FAILURE, ExitCode::from))
}
