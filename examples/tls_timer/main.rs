//! Full TLS 1.3 handshakes per second for each group, after section 4.4 of the OpenSSLNTRU paper.
//!
//! ```text
//! cargo run --release --example tls_timer -- --csv samples.csv --svg handshakes.svg
//! ```
//!
//! A sample is the time for a number of connections, one after another. Each does a full handshake
//! and closes without sending data. The program's own server shares its thread, so a sample covers
//! the work of both ends. Keys are made within the timing, by the pool, as they are needed.
//!
//! The groups take turns, and each ratio is the median over those rounds. The SVG shows the cumulative
//! distributions, as the paper's figure 5 does. The key exchanges are also timed outside TLS, which
//! shows what a hybrid costs beside its parts.
//!
//! Like the paper, it takes 100 samples with an RSA-2048 certificate. The paper has 8192 handshakes in
//! each, against stunnel across Gigabit Ethernet: see `--handshakes` and `--connect`. Loopback hides
//! the cost of sntrup's larger messages. Each client offers a single group, and one that also sends
//! shares for other servers pays for making those too.

mod figure;
mod report;
mod samples;

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, value_parser};
use demo::client::{Address, read_ca};
use demo::echo::{self, Client};
use demo::groups::{self, Group};
use demo::identity::{KeyType, SelfSigned};
use sntrup_kem::Backend;

const GROUPS: &str = "sntrup761,sntrup857,x25519_sntrup761,X25519MLKEM768,X25519,secp256r1";

/// Times sequential full TLS 1.3 handshakes for each key-exchange group.
#[derive(Parser)]
#[command(name = "tls_timer")]
struct Args {
    /// The groups to time
    #[arg(long, value_name = "NAMES", default_value = GROUPS)]
    #[arg(value_delimiter = ',', value_parser = groups::parse)]
    groups: Vec<Group>,

    /// Samples for each group
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    samples: u32,

    /// Handshakes in each sample. A multiple of 32 charges all samples for equally many keys
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = value_parser!(u32).range(1..))]
    handshakes: u32,

    /// The key in the certificate of the program's own server
    #[arg(long, value_name = "TYPE", default_value = "rsa2048")]
    certificate: KeyType,

    /// Time this server instead
    #[arg(
        long,
        value_name = "HOST:PORT",
        requires = "ca",
        conflicts_with = "certificate"
    )]
    connect: Option<Address>,

    /// PEM file with the certificates to trust for that server
    #[arg(long, value_name = "FILE", requires = "connect")]
    ca: Option<PathBuf>,

    /// Write every sample here
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Draw the cumulative distributions here
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    demo::exit_code(run(Args::parse()).await)
}

async fn run(args: Args) -> Result<()> {
    let (server, roots, setting) = match args.connect.zip(args.ca) {
        Some((server, ca)) => (server.clone(), read_ca(&ca)?, format!("server {server}")),
        None => {
            let made = SelfSigned::new(args.certificate)?;
            let server = echo::spawn_server(&args.groups, &made.identity)?;
            let setting = format!("loopback, {} certificate", args.certificate);
            (server, made.roots, setting)
        }
    };
    let setting = format!("{setting}, {} back end", Backend::detect());
    let csv = args.csv.map(|path| Output::check("--csv", path));
    let svg = args.svg.map(|path| Output::check("--svg", path));
    let (csv, svg) = (csv.transpose()?, svg.transpose()?);

    let client = |&group| Ok((group, Client::new(group, &server, &roots)?));
    let clients = args.groups.iter().map(client).collect::<Result<Vec<_>>>()?;
    let series = samples::collect(&clients, args.samples, args.handshakes).await?;

    println!("{setting}");
    println!("{} samples of {} handshakes", args.samples, args.handshakes);
    report::print_table(&series);
    report::print_ratios(&series);
    if let Some(file) = csv {
        file.replace(&report::csv(&series))?;
    }
    if let Some(file) = svg {
        file.replace(&figure::draw(&setting, &series)?)?;
    }
    Ok(())
}

/// A file that is tried before the run, so that a bad path wastes no time, and replaced only after.
struct Output {
    path: PathBuf,
    flag: String,
}

impl Output {
    fn check(flag: &str, path: PathBuf) -> Result<Self> {
        let flag = format!("{flag} {}", path.display());
        let opened = File::options().create(true).append(true).open(&path);
        opened.context(flag.clone())?;
        Ok(Self { path, flag })
    }

    fn replace(self, text: &str) -> Result<()> {
        fs::write(self.path, text).context(self.flag)
    }
}
