//! `handshake`, `tls_timer` and `soak`, at small sizes. Nothing here depends on their speed.

#[path = "../soak/ledger.rs"]
mod ledger;

use crate::files::Files;

#[test]
fn handshake_reports_both_groups() {
    let table = Files::new().succeed("handshake").stdout;
    assert!(table.contains("sntrup761 (0xfe00)") && table.contains("X25519 (0x001d)"));
}

#[test]
fn tls_timer_writes_a_table_samples_and_a_figure() {
    let files = Files::new();
    files.write("out.csv", "an older and much longer file\n".repeat(100));
    let outcome = files.succeed("tls_timer --samples 3 --handshakes 2 --csv out.csv --svg out.svg");
    assert!(outcome.stderr.contains("sample 3 of 3"));
    assert!(outcome.stdout.contains("RSA-2048"));
    assert_eq!(outcome.stdout.matches("\nrate: ").count(), 7);
    assert_eq!(outcome.stdout.matches("\ncost: ").count(), 1);

    let (csv, svg) = (files.read("out.csv"), files.read("out.svg"));
    let rows = Vec::from_iter(
        csv.lines()
            .skip(1)
            .map(|row| Vec::from_iter(row.split(','))),
    );
    assert_eq!(rows.len(), 6 * 3);
    for samples in rows.chunks(3) {
        let group = samples[0][0];
        assert!(svg.lines().any(|label| label == group), "{group}");

        let mut rates = Vec::from_iter(samples.iter().map(|row| row[2].parse::<f64>().unwrap()));
        rates.sort_by(f64::total_cmp);
        let (_, line) = outcome.stdout.split_once(&format!("\n{group} ")).unwrap();
        let median: f64 = line.split_whitespace().next().unwrap().parse().unwrap();
        assert!((median - rates[1]).abs() < 1.0, "{group}");
    }
}

#[test]
fn tls_timer_can_use_ecdsa_and_a_single_sample() {
    let flags = "--samples 1 --handshakes 1 --groups sntrup653 --certificate ecdsa --svg out.svg";
    let table = Files::new().succeed(&format!("tls_timer {flags}")).stdout;
    assert!(table.contains("ECDSA") && table.contains("\nsntrup653 "));
}

#[test]
fn tls_timer_can_time_another_server() {
    let files = Files::new();
    let (mut server, address) = files.serve("https_server --self-signed ca.pem");
    let timer = format!("tls_timer --samples 2 --handshakes 2 --connect {address} --ca ca.pem");
    let outcome = files.succeed(&format!("{timer} --groups x25519_sntrup761,X25519"));
    assert!(outcome.stdout.contains(&format!("server {address}")));

    files.fail(
        &format!("{timer} --groups X25519,sntrup653"),
        "sntrup653 with",
    );
    server.wait_for("NoKxGroupsInCommon");
}

#[test]
fn a_short_soak_has_no_failure_and_no_repeat() {
    let report = Files::new()
        .succeed("soak --handshakes 300 --concurrency 32")
        .stdout;
    for line in [
        "failures: 0\n",
        "repeated key shares: 0 of 300\n",
        "memory: ",
    ] {
        assert!(report.contains(line), "{report}");
    }
}

#[test]
fn the_soak_would_see_an_old_sntrup_key_behind_a_new_x25519_key() {
    let mut ledger = ledger::Ledger::new(4).unwrap();
    for (x25519, sntrup) in [(1, 7), (2, 8), (3, 9), (4, 7)] {
        ledger.record(&[&[x25519; 32][..], &[sntrup; 1158]].concat());
    }
    assert_eq!((ledger.repeats(), ledger.recorded()), (1, 4));
}
