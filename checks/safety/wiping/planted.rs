//! Leftovers on purpose, which the check must find.

use sntrup_arith::Ring761;
use sntrup_arith::internal::{Arithmetic, Layout, guarded, zeros};
use sntrup_kem::Sntrup761;
use sntrup_kem::kem::Decapsulate;

use super::operations::Operation;

pub const NESTED_SWEEP: Operation<Sntrup761> = |_, i| guarded(|| keep!(i.key.clone()));

pub const FAULTS: [(&str, Operation<Sntrup761>); 16] = [
    ("a shared key on the stack", |_, i| {
        keep!(i.key.decapsulate(&i.ciphertext))
    }),
    ("a key in freed heap memory", |_, i| {
        keep!(i.encoded.to_vec())
    }),
    ("a transformed polynomial", |b, i| {
        let (mut scratch, mut operand) = (zeros::<<Ring761 as Layout>::LightRows>(), zeros());
        keep!(guarded(
            || _ = Arithmetic::<Ring761>::new(b, &mut scratch).prepare(&i.small, &mut operand)
        ));
        keep!(operand);
    }),
    ("a byte below the sweep", |_, i| {
        guarded(|| {
            let mut frame = [0; 7 << 10];
            frame[0] = i.encoded[0];
            keep!(frame);
        })
    }),
    ("byte 0 of a word", |_, i| leave(i.encoded[0], 0)),
    ("byte 1 of a word", |_, i| leave(i.encoded[0], 1)),
    ("byte 2 of a word", |_, i| leave(i.encoded[0], 2)),
    ("byte 3 of a word", |_, i| leave(i.encoded[0], 3)),
    ("byte 4 of a word", |_, i| leave(i.encoded[0], 4)),
    ("byte 5 of a word", |_, i| leave(i.encoded[0], 5)),
    ("byte 6 of a word", |_, i| leave(i.encoded[0], 6)),
    ("byte 7 of a word", |_, i| leave(i.encoded[0], 7)),
    ("lane 0 of a word", |_, i| {
        leave(i.small.coefficients()[0], 0)
    }),
    ("lane 1 of a word", |_, i| {
        leave(i.small.coefficients()[1], 1)
    }),
    ("lane 2 of a word", |_, i| {
        leave(i.small.coefficients()[2], 2)
    }),
    ("lane 3 of a word", |_, i| {
        leave(i.small.coefficients()[3], 3)
    }),
];

/// Leaves one value on the stack, at `index` in an aligned run of zeros.
#[inline(never)]
fn leave<T: Copy + Default>(secret: T, index: usize) {
    #[repr(align(8))]
    struct Words<T>([T; 8]);

    let mut words = Words([T::default(); 8]);
    words.0[index] = secret;
    keep!(words);
}
