//! Many concurrent handshakes over loopback, watched for failures, repeated keys and leaks.
//!
//! ```text
//! cargo run --release --example soak
//! ```
//!
//! Both ends run in this process, on all cores. The server records each key share that reaches it.
//!
//! Resident memory is flat if the peak of the second half exceeds that of the first by less than 16
//! bytes per handshake, the smallest possible leak. Short runs are too noisy for that verdict.

mod ledger;

use std::process::ExitCode;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::{Parser, value_parser};
use demo::echo::{self, Client};
use demo::groups::{self, Group};
use demo::identity::{KeyType, SelfSigned};
use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SupportedKxGroup};
use rustls::{Error, NamedGroup};
use rustls_sntrup::group_name;
use tokio::task::JoinSet;

use crate::ledger::Ledger;

const CHECKPOINTS: u32 = 20;
/// A run that has failed this often stops early.
const MOST_FAILURES: u32 = 100;
/// No allocation is smaller, so any leak in each handshake would add at least this many bytes.
const SMALLEST_LEAK: f64 = 16.0;

/// Runs many concurrent TLS handshakes over loopback. Fails if one does, or if a key share repeats.
#[derive(Parser)]
#[command(name = "soak")]
struct Args {
    /// The group to use
    #[arg(long, value_name = "NAME", default_value = "x25519_sntrup761")]
    #[arg(value_parser = groups::parse)]
    group: Group,

    /// Handshakes in all
    #[arg(long, value_name = "N", default_value_t = 200_000)]
    #[arg(value_parser = value_parser!(u32).range(i64::from(CHECKPOINTS)..))]
    handshakes: u32,

    /// Handshakes at a time. Each needs two file descriptors
    #[arg(long, value_name = "N", default_value_t = 256)]
    #[arg(value_parser = value_parser!(u32).range(1..=4096))]
    concurrency: u32,
}

#[tokio::main]
async fn main() -> ExitCode {
    demo::exit_code(run(Args::parse()).await)
}

async fn run(args: Args) -> Result<()> {
    let total = args.handshakes;
    let ledger = Ledger::new(total as usize).context("--handshakes")?;
    let recorder: &Recorder = Box::leak(Box::new(Recorder {
        group: args.group,
        ledger: Mutex::new(ledger),
    }));
    let certificate = SelfSigned::new(KeyType::Ecdsa)?;
    let server = echo::spawn_server(&[recorder], &certificate.identity)?;
    let client = Client::new(args.group, &server, &certificate.roots)?;

    let name = group_name(args.group);
    println!(
        "{total} handshakes over {name}, {} at a time\n",
        args.concurrency
    );
    println!("handshakes   seconds   failures   resident (KiB)");
    let progress = Arc::new(Progress::new(total));
    let worker = |_| Arc::clone(&progress).work(client.clone());
    let mut workers = JoinSet::from_iter((0..args.concurrency).map(worker));
    while let Some(outcome) = workers.join_next().await {
        outcome??;
    }

    let mut ledger = recorder.ledger.lock().unwrap();
    let (failures, repeats) = (progress.failures.load(Relaxed), ledger.repeats());
    println!("\nfailures: {failures}");
    println!("repeated key shares: {repeats} of {}", ledger.recorded());
    progress.print_growth();
    ensure!(failures == 0 && repeats == 0, "the soak failed");
    ensure!(
        ledger.recorded() == total as usize,
        "shares went unrecorded"
    );
    Ok(())
}

/// What the workers share.
struct Progress {
    total: u32,
    start: Instant,
    unclaimed: AtomicU32,
    finished: AtomicU32,
    failures: AtomicU32,
    /// Handshakes finished and resident bytes, at each checkpoint.
    memory: Mutex<Vec<(f64, f64)>>,
}

impl Progress {
    fn new(total: u32) -> Self {
        Self {
            total,
            start: Instant::now(),
            unclaimed: total.into(),
            finished: 0.into(),
            failures: 0.into(),
            memory: Mutex::default(),
        }
    }

    async fn work(self: Arc<Self>, client: Client) -> Result<()> {
        while self.claim() {
            if let Err(error) = client.echo(b"soak").await {
                self.failures.fetch_add(1, Relaxed);
                eprintln!("{error:#}");
            }
            let finished = self.finished.fetch_add(1, Relaxed) + 1;
            if finished.is_multiple_of(self.total / CHECKPOINTS) {
                self.checkpoint(finished)?;
            }
        }
        Ok(())
    }

    fn claim(&self) -> bool {
        let one_fewer = |left: u32| left.checked_sub(1);
        self.failures.load(Relaxed) < MOST_FAILURES
            && self
                .unclaimed
                .fetch_update(Relaxed, Relaxed, one_fewer)
                .is_ok()
    }

    fn checkpoint(&self, finished: u32) -> Result<()> {
        let usage =
            memory_stats::memory_stats().context("the system does not report memory use")?;
        let point = (finished.into(), usage.physical_mem as f64);
        self.memory.lock().unwrap().push(point);
        println!(
            "{finished:>10}{:>10.1}{:>11}{:>17}",
            self.start.elapsed().as_secs_f64(),
            self.failures.load(Relaxed),
            usage.physical_mem / 1024
        );
        Ok(())
    }

    /// Compares the peaks of the run's two halves. Single readings rise and fall with the number
    /// of open connections, but a leak would raise the second peak by half a run's worth.
    fn print_growth(&self) {
        let (memory, half) = (self.memory.lock().unwrap(), f64::from(self.total) / 2.0);
        let peak = |late: bool| {
            let points = memory.iter().filter(|point| (point.0 > half) == late);
            points.map(|point| point.1).reduce(f64::max)
        };
        if let (Some(early), Some(late)) = (peak(false), peak(true)) {
            let growth = (late - early) / half;
            let verdict = if growth < SMALLEST_LEAK {
                "flat"
            } else {
                "GROWING"
            };
            println!("memory: {verdict}, {growth:+.1} bytes per handshake in the second half");
        }
    }
}

/// A group that notes each share that it answers.
#[derive(Debug)]
struct Recorder {
    group: Group,
    ledger: Mutex<Ledger>,
}

impl SupportedKxGroup for Recorder {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        self.group.start()
    }

    fn start_and_complete(&self, share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        self.ledger.lock().unwrap().record(share);
        self.group.start_and_complete(share)
    }

    fn name(&self) -> NamedGroup {
        self.group.name()
    }
}
