//! From timings to a verdict.

use std::time::Duration;

/// Pure noise passes this about once in 150,000 tests.
const THRESHOLD: f64 = 4.5;

/// Running times, each with the class of its input.
pub type Samples = Vec<(Duration, bool)>;

/// The largest |t| between the two classes, over several cuts of the slow outliers.
pub fn largest_t(mut samples: Samples) -> f64 {
    // A stable sort by time alone, so that ties do not group by class.
    samples.sort_by_key(|&(time, _)| time);
    let t = |percentile: usize| {
        let kept = &samples[..samples.len() * percentile / 100];
        let [a, b] = [false, true].map(|class| {
            let times = kept.iter().filter(|sample| sample.1 == class);
            mean_and_its_variance(&Vec::from_iter(times.map(|sample| sample.0.as_secs_f64())))
        });
        ((a.0 - b.0) / (a.1 + b.1).sqrt()).abs()
    };
    [25, 50, 75, 90, 99].map(t).into_iter().fold(0.0, f64::max)
}

/// Passes only if no real operation shows a difference, and the planted leak does.
///
/// # Errors
///
/// Which of the two failed.
pub fn judge(real: &[f64], planted: f64) -> Result<(), &'static str> {
    if real.iter().any(|&t| t > THRESHOLD) {
        Err("the time of an operation tells its secrets apart")
    } else if planted > THRESHOLD {
        Ok(())
    } else {
        Err("the machine is too noisy to show the planted leak")
    }
}

fn mean_and_its_variance(times: &[f64]) -> (f64, f64) {
    let n = times.len() as f64;
    let mean = times.iter().sum::<f64>() / n;
    let squares: f64 = times.iter().map(|time| (time - mean).powi(2)).sum();
    (mean, squares / (n - 1.0) / n)
}

#[test]
fn a_leak_fails_and_so_does_a_blind_run() {
    // Made-up times from 10 to 11 µs, in which one class is slower by `lag` nanoseconds.
    let t = |lag: u64| {
        let time = |i: u64| Duration::from_nanos(10_000 + (i / 2) * 37 % 1000 + lag * (i % 2));
        largest_t(Vec::from_iter((0..20_000).map(|i| (time(i), i % 2 == 1))))
    };
    let (same, different) = (t(0), t(50));
    assert_eq!(judge(&[same, same], different), Ok(()));
    assert!(
        judge(&[same, different], different)
            .unwrap_err()
            .contains("secrets")
    );
    assert!(judge(&[same, same], same).unwrap_err().contains("noisy"));
}
