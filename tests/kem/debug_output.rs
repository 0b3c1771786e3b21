//! Secrets stay out of logs.

use crate::generators::shake;
use crate::specification::Specified;

test_each_set!(debug_output_does_not_depend_on_secrets);

fn debug_output_does_not_depend_on_secrets<P: Specified>() {
    let [first, second] = ["one", "another"].map(|seed| {
        let rng = &mut shake(seed);
        let (dk, ek) = P::generate_keypair_from_rng(rng);
        let (_, secret) = ek.encapsulate_secret(rng).unwrap();
        format!("{dk:?} {dk:#x?} {secret:?} {secret:#x?}")
    });
    assert_eq!(first, second);
    assert!(
        first.contains("DecapsulationKey") && first.contains("SharedSecret"),
        "{first}"
    );
}
