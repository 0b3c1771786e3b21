//! What a build without optimisation still promises: keys and workspaces are wiped.

use std::ops::Range;
use std::{ptr, slice};

use sntrup_arith::internal::{Fastest, on_stack, zeros};
use sntrup_batch::Pool;
use sntrup_batch::internal::generate_on;
use sntrup_bench_support::fibre::Fibre;
use sntrup_kem::internal::Generation;
use sntrup_kem::lend::{Heap, Place};
use sntrup_kem::{Backend, DecapsulationKey, Error, Sntrup653 as P};

use super::operations::{Inputs, Operation};
use super::remains::Bench;
use super::{STACK, leftovers};

const ON_THE_HEAP: [(&str, Operation<P>); 3] = [
    ("batch", |b, i| {
        keep!(generate_on::<P, Fastest>(b, 2, &mut i.rng))
    }),
    ("pool", |_, _| {
        let pool = Pool::<P>::new();
        keep!([(); 8].map(|()| pool.take_boxed()));
    }),
    ("decapsulate", |_, i| {
        keep!(Heap::<P>::decapsulate_from_bytes(
            &i.encoded[..],
            &i.ciphertext[..],
            Ok::<_, Error>
        ))
    }),
];

pub fn run() {
    let (bench, backend) = (&mut Bench::new().heap_only(), Backend::detect());
    for (name, operation) in ON_THE_HEAP {
        assert_eq!(leftovers(bench, backend, operation), None, "{name}");
    }
    let planted = leftovers::<P>(bench, backend, |_, i| keep!(i.encoded.to_vec()));
    assert!(planted.is_some(), "the check missed a key on the heap");

    let (inputs, fibre) = (
        &mut Inputs::<P>::new(Backend::detect(), 1),
        &mut Fibre::new(STACK).unwrap(),
    );
    let mut places = [0..0, 0..0, 0..0];
    fibre.run(&mut || {
        let (mut key, unwiped) = (zeros::<DecapsulationKey<P>>(), inputs.encoded);
        on_stack(|work: &mut Generation<P>| {
            work.run(backend, slice::from_mut(&mut key), &mut inputs.rng)
                .unwrap();
            places = [place(work), place(&key), place(&unwiped)];
        });
    });
    let stack = fibre.stack();
    let is_wiped = places.map(|place| {
        let start = place.start - stack.as_ptr().addr();
        stack[start..][..place.len()].iter().all(|&byte| byte == 0)
    });
    assert_eq!(
        is_wiped,
        [true, true, false],
        "a workspace, a key and a planted fault"
    );
}

fn place<T>(value: &T) -> Range<usize> {
    let start = ptr::from_ref(value).addr();
    start..start + size_of::<T>()
}
