//! Runs races and prints their table.

use crate::races::Race;
use sntrup_bench_support::measure::medians;

const ROUNDS: usize = 101;

pub fn run(races: Vec<Race>) {
    println!("Medians of {ROUNDS} alternating samples. A ratio is our time over theirs.");
    println!("A peer that has no batches makes its keys one at a time.\n");
    println!("{:<46}{:>9}{:>8}", "", "µs", "ratio");

    for Race {
        title,
        ours,
        rivals,
    } in races
    {
        let (names, work): (Vec<_>, Vec<_>) = rivals.into_iter().unzip();
        let times = medians(ROUNDS, [ours].into_iter().chain(work));
        println!("{title:<46}{:>9.2}", times[0]);
        for (name, time) in names.iter().zip(&times[1..]) {
            println!("    {name:<42}{time:>9.2}{:>8.3}", times[0] / time);
        }
        println!();
    }
}
