//! The back ends to test on.

use sntrup_kem::Backend;

/// The back ends for tests that take many rounds. `SNTRUP_EMULATED` leaves only the fastest.
pub fn for_long_runs() -> Vec<Backend> {
    let mut backends = all();
    if std::env::var_os("SNTRUP_EMULATED").is_some() {
        backends.truncate(1);
    }
    backends
}

/// Every back end, fastest first, after checking that none that this CPU should have is missing.
pub fn all() -> Vec<Backend> {
    let expected = [
        #[cfg(target_arch = "x86_64")]
        is_x86_feature_detected!("avx2").then_some("avx2"),
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        Some("neon"),
        Some("portable"),
    ];
    let backends: Vec<_> = Backend::available().collect();
    let names: Vec<_> = backends.iter().map(|backend| backend.name()).collect();
    assert_eq!(names, Vec::from_iter(expected.into_iter().flatten()));
    backends
}
