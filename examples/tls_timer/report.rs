//! The results as text.

use crate::samples::{Series, quartiles};

/// The groups whose rates are compared.
const PAIRS: [(&str, &str); 7] = [
    ("sntrup761", "X25519"),
    ("sntrup761", "secp256r1"),
    ("sntrup761", "X25519MLKEM768"),
    ("sntrup857", "X25519"),
    ("sntrup857", "secp256r1"),
    ("sntrup857", "X25519MLKEM768"),
    ("x25519_sntrup761", "X25519MLKEM768"),
];

pub fn print_table(series: &[Series]) {
    println!(
        "\n{:<18}{:>14}{:>18}{:>20}",
        "group", "handshakes/s", "quartiles", "key exchange (µs)"
    );
    for Series {
        name,
        rates,
        exchanges,
    } in series
    {
        let ([low, rate, high], [_, exchange, _]) = (quartiles(rates), quartiles(exchanges));
        let spread = format!("{low:.0} to {high:.0}");
        println!("{name:<18}{rate:>14.0}{spread:>18}{exchange:>20.1}");
    }
}

/// Prints each comparison whose groups were all timed.
pub fn print_ratios(series: &[Series]) {
    let find = |name: &str| series.iter().find(|series| series.name == name);
    let mut rows = Vec::new();
    for (first, second) in PAIRS {
        if let (Some(a), Some(b)) = (find(first), find(second)) {
            let label = format!("rate: {first} / {second}");
            rows.push(compare(&label, &a.rates, &b.rates));
        }
    }
    for hybrid in series {
        if let Some(set) = hybrid.name.strip_prefix("x25519_")
            && let (Some(a), Some(b)) = (find("X25519"), find(set))
        {
            let parts = Vec::from_iter(a.exchanges.iter().zip(&b.exchanges).map(|(a, b)| a + b));
            let label = format!("cost: {} / its parts", hybrid.name);
            rows.push(compare(&label, &hybrid.exchanges, &parts));
        }
    }

    if !rows.is_empty() {
        println!("\n{:<42}{:>7}{:>17}", "ratio", "median", "quartiles");
        println!("{}", rows.join("\n"));
    }
}

/// Takes the ratio within each round, which cancels drift that a ratio of medians would keep.
fn compare(label: &str, first: &[f64], second: &[f64]) -> String {
    let ratios = Vec::from_iter(first.iter().zip(second).map(|(a, b)| a / b));
    let [low, ratio, high] = quartiles(&ratios);
    let spread = format!("{low:.3} to {high:.3}");
    format!("{label:<42}{ratio:>7.3}{spread:>17}")
}

pub fn csv(series: &[Series]) -> String {
    let mut text = String::from("group,sample,handshakes_per_second,key_exchange_microseconds\n");
    for series in series {
        for (sample, (rate, exchange)) in (1..).zip(series.rates.iter().zip(&series.exchanges)) {
            text += &format!("{},{sample},{rate:.2},{exchange:.2}\n", series.name);
        }
    }
    text
}
