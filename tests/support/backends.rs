//! The back ends to test on.

use sntrup_kem::Backend;

/// The back ends for tests that take many rounds: not the twin, and with `SNTRUP_EMULATED` only the
/// fastest.
pub fn for_long_runs() -> Vec<Backend> {
    let mut backends = all();
    backends.retain(|&backend| backend != Backend::TWIN);
    if is_emulated() {
        backends.truncate(1);
    }
    backends
}

/// Every back end, fastest first, after checking that none that this CPU should have is missing.
/// An emulator is spared the twin.
pub fn all() -> Vec<Backend> {
    let vectorised: [Option<&str>; _] = [
        #[cfg(target_arch = "x86_64")]
        (is_x86_feature_detected!("avx512vbmi2") && !cfg!(sntrup_backend = "avx2"))
            .then_some("avx512"),
        #[cfg(target_arch = "x86_64")]
        is_x86_feature_detected!("avx2").then_some("avx2"),
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        Some("neon"),
        #[cfg(target_feature = "simd128")]
        Some("simd128"),
    ];
    let allowed = vectorised
        .into_iter()
        .flatten()
        .filter(|_| !cfg!(sntrup_backend = "portable"));
    let expected: Vec<&str> = allowed.chain(["portable", "twin"]).collect();

    let mut backends: Vec<_> = Backend::with_twin().collect();
    let names: Vec<_> = backends.iter().map(|backend| backend.name()).collect();
    assert_eq!(names, expected);
    backends.retain(|&backend| backend != Backend::TWIN || !is_emulated());
    backends
}

fn is_emulated() -> bool {
    std::env::var_os("SNTRUP_EMULATED").is_some()
}
