//! What the crates' own tests have in common.

#![allow(
    missing_docs,
    missing_debug_implementations,
    reason = "only tests use it"
)]
#![allow(clippy::missing_panics_doc, reason = "a panic is how a test fails")]

pub mod backends;
pub mod generators;
pub mod known_answers;
#[cfg(doctest)]
#[path = "../manual.rs"]
mod manual;
pub mod specification;
pub mod vectors;

/// Tests a [`System`](known_answers::System) against the known answers, in all six sets.
#[macro_export]
macro_rules! test_known_answers {
    ($system:ty: $($(#[$attribute:meta])* $check:ident),+ $(,)?) => {$(
        fn $check<P: $crate::specification::Specified>() {
            $crate::known_answers::$check::<P, $system>();
        }
        $crate::test_each_set!($(#[$attribute])* $check);
    )+};
}

/// Makes a module of six tests from each function that is generic over the parameter set.
#[macro_export]
macro_rules! test_each_set {
    ($($(#[$attribute:meta])* $check:ident),+ $(,)?) => {$(
        mod $check {
            $crate::test_each_set!(@test $(#[$attribute])* $check, sntrup653, Sntrup653);
            $crate::test_each_set!(@test $(#[$attribute])* $check, sntrup761, Sntrup761);
            $crate::test_each_set!(@test $(#[$attribute])* $check, sntrup857, Sntrup857);
            $crate::test_each_set!(@test $(#[$attribute])* $check, sntrup953, Sntrup953);
            $crate::test_each_set!(@test $(#[$attribute])* $check, sntrup1013, Sntrup1013);
            $crate::test_each_set!(@test $(#[$attribute])* $check, sntrup1277, Sntrup1277);
        }
    )+};
    (@test $(#[$attribute:meta])* $check:ident, $name:ident, $set:ident) => {
        #[test]
        $(#[$attribute])*
        fn $name() {
            super::$check::<sntrup_kem::$set>();
        }
    };
}
