//! Once rustls drops a secret, its sntrup part is nowhere in the process. This test reads all
//! writable memory, so it has the process to itself.

#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::hint::black_box;
use std::os::unix::fs::FileExt;

use rustls::crypto::{SharedSecret, SupportedKxGroup};

/// The end of a secret, which a freed block keeps, inverted so that this is not itself a copy.
type Trace = [u8; 16];

#[test]
fn no_copy_of_a_shared_key_outlives_the_exchange() {
    // Made first, so that it cannot overwrite what the exchange frees.
    let mut buffer = vec![0; 1 << 20];
    for group in [rustls_sntrup::SNTRUP761, rustls_sntrup::X25519_SNTRUP761] {
        for end in [as_client, as_server] {
            let secret = deep_in_the_stack(|| end(group));
            let trace = trace(&secret);
            drop(secret);
            assert!(!is_in_memory(&trace, &mut buffer), "{group:?}");
        }
    }

    let kept = as_server(rustls_sntrup::SNTRUP761);
    assert!(is_in_memory(&trace(&kept), &mut buffer));
}

fn as_server(group: &dyn SupportedKxGroup) -> SharedSecret {
    let offer = group.start().unwrap();
    group.start_and_complete(offer.pub_key()).unwrap().secret
}

fn as_client(group: &dyn SupportedKxGroup) -> SharedSecret {
    let offer = group.start().unwrap();
    let answer = group.start_and_complete(offer.pub_key()).unwrap();
    offer.complete(&answer.pub_key).unwrap()
}

/// Keeps the dead frames of `body` out of the reach of the search's own.
#[inline(never)]
fn deep_in_the_stack<T>(body: impl FnOnce() -> T) -> T {
    let padding = [0u8; 64 << 10];
    black_box(&padding);
    black_box(body)()
}

fn trace(secret: &SharedSecret) -> Trace {
    let tail = secret.secret_bytes().last_chunk::<16>().unwrap();
    std::array::from_fn(|i| !black_box(tail[i]))
}

fn is_in_memory(trace: &Trace, buffer: &mut [u8]) -> bool {
    let memory = File::open("/proc/self/mem").unwrap();
    let maps = fs::read_to_string("/proc/self/maps").unwrap();
    maps.lines().filter(|map| map.contains(" rw")).any(|map| {
        let (start, end) = map.split(' ').next().unwrap().split_once('-').unwrap();
        let [start, end] = [start, end].map(|hex| usize::from_str_radix(hex, 16).unwrap());
        // The pieces overlap, so that a copy cannot hide across two.
        (start..end).step_by(buffer.len() - trace.len()).any(|at| {
            let len = buffer.len().min(end - at);
            memory.read_exact_at(&mut buffer[..len], at as u64).unwrap();
            let is_copy = |bytes: &[u8]| bytes.iter().zip(trace).all(|(a, b)| *a == !b);
            let first = !trace[0];
            buffer[..len]
                .windows(trace.len())
                .any(|bytes| bytes[0] == first && is_copy(bytes))
        })
    })
}
