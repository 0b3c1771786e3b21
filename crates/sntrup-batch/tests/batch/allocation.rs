//! What batches and pools ask of the allocator, and what happens when it refuses.

#![expect(unsafe_code, reason = "`GlobalAlloc` is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ops::Range;
use std::ptr;

use sntrup_batch::{Error, Pool, generate};
use sntrup_kem::{DecapsulationKey, Sntrup761, SystemRng, boxed};

use sntrup_tests::generators::{replay, shake};

const GIB: u64 = 1 << 30;
const KEY: u64 = size_of::<DecapsulationKey<Sntrup761>>() as u64;

/// A vector that grew would leave keys in the block that it gave up.
#[test]
fn a_batch_allocates_once() {
    let rng = &mut shake("allocation");
    let before = REQUESTS.get();
    generate::<Sntrup761>(130, rng).unwrap();
    assert_eq!(REQUESTS.get() - before, 1);
}

#[test]
fn a_refusal_is_an_error() {
    assert_eq!(requests_before_failing(GIB / KEY + 1), 1);
}

#[test]
#[cfg(target_pointer_width = "64")]
fn more_than_64_gib_is_never_asked_for() {
    assert_eq!(requests_before_failing(64 * GIB / KEY), 1);
    assert_eq!(requests_before_failing(64 * GIB / KEY + 1), 0);
}

#[track_caller]
fn requests_before_failing(keys: u64) -> usize {
    let (n, before) = (keys.try_into().unwrap(), REQUESTS.get());
    // An empty generator stops a batch that wrongly starts.
    let error = generate::<Sntrup761>(n, &mut replay(&mut &[][..])).unwrap_err();
    assert!(matches!(error, Error::TooManyKeys { .. }), "{error:?}");
    REQUESTS.get() - before
}

#[test]
fn a_take_gives_a_key_or_an_error_whichever_allocation_fails() {
    let is_no_memory = |error| matches!(error, Error::TooManyKeys { requested: 1, .. });
    each_refusal(|pool, refused| {
        // A lone key, a new batch, keys from stock, and a batch in used memory.
        let keys = refusing(refused, || [(); 10].map(|()| pool.take_boxed()));
        for key in keys {
            key.map_or_else(
                |error| assert!(is_no_memory(error), "{error:?}"),
                |key| assert_works(&key),
            );
        }
    });
    each_refusal(|pool, refused| match refusing(refused, || pool.take()) {
        Ok(key) => assert_works(&key),
        Err(error) => assert!(is_no_memory(error), "{error:?}"),
    });
}

#[test]
fn a_warm_up_that_runs_out_of_memory_names_its_own_size() {
    each_refusal(
        |pool, refused| match refusing(refused, || pool.warm_up(170)) {
            Ok(()) => assert_eq!(pool.stats().available, 170),
            Err(error) => assert!(
                matches!(error, Error::TooManyKeys { requested: 170, .. }),
                "{error:?}"
            ),
        },
    );
}

#[test]
fn a_call_on_boxes_reports_each_refusal() {
    let key = &boxed::from_seed::<Sntrup761>(&[7; 32]).unwrap();
    let (bytes, public) = (boxed::to_bytes(key), key.encapsulation_key().as_bytes());
    type Call<'a> = &'a dyn Fn() -> Option<sntrup_kem::Error>;
    let calls: [(usize, Call); 6] = [
        (2, &|| boxed::generate::<Sntrup761>(&mut SystemRng).err()),
        (2, &|| boxed::from_seed::<Sntrup761>(&[7; 32]).err()),
        (2, &|| boxed::from_bytes::<Sntrup761>(&bytes).err()),
        (1, &|| boxed::clone(key).err()),
        (1, &|| {
            boxed::encapsulate::<Sntrup761>(public, &mut SystemRng).err()
        }),
        (1, &|| boxed::decapsulate(key, &[0; 1039]).err()),
    ];
    for (requests, call) in calls {
        for first in 0..=requests {
            let expected = (first < requests).then_some(sntrup_kem::Error::OutOfMemory);
            assert_eq!(refusing(first..usize::MAX, call), expected);
        }
    }
}

/// Gives `test` a new pool for each request that it makes, to be refused alone and with all later.
fn each_refusal(test: impl Fn(&Pool<Sntrup761>, Range<usize>)) {
    for first in 0.. {
        let before = REFUSALS.get();
        for refused in [first..first + 1, first..usize::MAX] {
            let pool = Pool::new();
            test(&pool, refused);
            assert_works(&pool.take_boxed().unwrap());
        }
        if REFUSALS.get() == before {
            return assert!(first >= 3, "the pool made only {first} requests");
        }
    }
}

/// Runs `body`, and refuses those of its requests whose numbers are in `refused`.
fn refusing<T>(refused: Range<usize>, body: impl FnOnce() -> T) -> T {
    REQUESTS.set(0);
    REFUSED.set((refused.start, refused.end));
    let result = body();
    REFUSED.set((0, 0));
    result
}

fn assert_works(key: &DecapsulationKey<Sntrup761>) {
    let (ct, sent) = key
        .encapsulation_key()
        .encapsulate_secret(&mut SystemRng)
        .unwrap();
    assert_eq!(key.decapsulate_secret(&ct), Ok(sent));
}

thread_local! {
    static REFUSED: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
    static REFUSALS: Cell<usize> = const { Cell::new(0) };
    static REQUESTS: Cell<usize> = const { Cell::new(0) };
}

#[global_allocator]
static ALLOCATOR: Stingy = Stingy;

/// Counts each thread's requests, and refuses those in `REFUSED` and any for more than 1 GiB.
struct Stingy;

// SAFETY: every request fails, or goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Stingy {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (number, (first, end)) = (REQUESTS.replace(REQUESTS.get() + 1), REFUSED.get());
        if (first..end).contains(&number) || layout.size() as u64 > GIB {
            REFUSALS.set(REFUSALS.get() + 1);
            return ptr::null_mut();
        }
        // SAFETY: the caller keeps the same contract for us.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: `alloc` took this block from the system allocator, with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}
