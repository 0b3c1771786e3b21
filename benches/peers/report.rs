//! Runs races and prints their table.

use crate::measure::{medians, verdict};
use crate::races::Race;

const ROUNDS: usize = 101;

/// One rival's result.
struct Line {
    rival: &'static str,
    time: f64,
    target: Option<f64>,
}

pub fn run(races: Vec<Race>) {
    println!("Medians of {ROUNDS} alternating samples. A ratio is our time over theirs.");
    println!("A peer that has no batches makes its keys one at a time.\n");
    println!("{:<42}{:>9}{:>8}{:>8}", "", "µs", "ratio", "target");

    let verdicts: Vec<bool> = races.into_iter().flat_map(run_one).collect();
    let met = verdicts.iter().filter(|&&met| met).count();
    println!("{met} of {} targets met", verdicts.len());
}

/// Prints one race, and returns whether each of its targets was met.
fn run_one(race: Race) -> Vec<bool> {
    let peer_count = race.peers.len();
    let rivals = race.peers.into_iter().chain(race.yardsticks);
    let (labels, work): (Vec<_>, Vec<_>) = rivals
        .map(|rival| ((rival.name, rival.target), rival.work))
        .unzip();
    let times = medians(ROUNDS, [race.ours].into_iter().chain(work));
    let (ours, theirs) = (times[0], &times[1..]);

    let line = |((rival, target), &time)| Line {
        rival,
        time,
        target,
    };
    let mut lines: Vec<_> = labels.into_iter().zip(theirs).map(line).collect();
    if race.of_fastest.is_some() {
        let time = theirs[..peer_count]
            .iter()
            .copied()
            .fold(f64::INFINITY, f64::min);
        lines.insert(
            peer_count,
            Line {
                rival: "the fastest of these",
                time,
                target: race.of_fastest,
            },
        );
    }

    println!("{:<42}{ours:>9.2}", race.title);
    let mut verdicts = Vec::new();
    for Line {
        rival,
        time,
        target,
    } in lines
    {
        let ratio = ours / time;
        print!("    {rival:<38}{time:>9.2}{ratio:>8.3}");
        if let Some(target) = target {
            let met = ratio <= target;
            print!("{target:>8.2}  {}", verdict(met));
            verdicts.push(met);
        }
        println!();
    }
    println!();
    verdicts
}
