//! Taking the samples, and their statistics.

use std::hint::black_box;
use std::io::{self, IsTerminal};
use std::time::Instant;

use anyhow::Result;
use demo::echo::Client;
use demo::groups::Group;
use rustls_sntrup::group_name;

/// Enough for a pool's batches to reach their full size.
const WARM_UP: u32 = 128;

/// One group's samples. Those with the same index in two series were taken in the same round.
pub struct Series {
    pub name: String,
    /// Handshakes per second.
    pub rates: Vec<f64>,
    /// Microseconds for both ends of a key exchange, outside TLS.
    pub exchanges: Vec<f64>,
}

/// The groups take turns in every round, so that a change in the machine's speed touches all alike.
pub async fn collect(clients: &[(Group, Client)], rounds: u32, size: u32) -> Result<Vec<Series>> {
    let mut series = Vec::new();
    for (group, client) in clients {
        client.echo(&[]).await?;
        time_exchanges(*group, WARM_UP)?;
        series.push(Series {
            name: group_name(*group),
            rates: Vec::new(),
            exchanges: Vec::new(),
        });
    }

    let mut order = Vec::from_iter(clients.iter().zip(&mut series));
    for round in 1..=rounds {
        for ((_, client), series) in &mut order {
            series.rates.push(time_handshakes(client, size).await?);
        }
        for ((group, _), series) in &mut order {
            series.exchanges.push(time_exchanges(*group, size)?);
        }
        order.rotate_left(1);
        show_progress(round, rounds);
    }
    Ok(series)
}

async fn time_handshakes(client: &Client, count: u32) -> Result<f64> {
    let start = Instant::now();
    for _ in 0..count {
        client.echo(&[]).await?;
    }
    Ok(f64::from(count) / start.elapsed().as_secs_f64())
}

fn time_exchanges(group: Group, count: u32) -> Result<f64> {
    let start = Instant::now();
    for _ in 0..count {
        let offer = group.start()?;
        let answer = group.start_and_complete(offer.pub_key())?;
        black_box(offer.complete(&answer.pub_key)?);
    }
    Ok(start.elapsed().as_secs_f64() * 1e6 / f64::from(count))
}

/// One changing line on a terminal, and about ten lines in a log.
fn show_progress(round: u32, rounds: u32) {
    if round == rounds {
        eprintln!("sample {round} of {rounds}");
    } else if io::stderr().is_terminal() {
        eprint!("sample {round} of {rounds}\r");
    } else if round.is_multiple_of(rounds.div_ceil(10)) {
        eprintln!("sample {round} of {rounds}");
    }
}

pub fn sorted(values: &[f64]) -> Vec<f64> {
    let mut values = values.to_vec();
    values.sort_by(f64::total_cmp);
    values
}

/// The lower quartile, the median and the upper quartile, of at least one value.
pub fn quartiles(values: &[f64]) -> [f64; 3] {
    let values = sorted(values);
    [1, 2, 3].map(|quarter| values[values.len() * quarter / 4])
}
