//! Tests of the KEM and of batch key generation, through their public interfaces.

/// Makes a module of six tests from each function that is generic over the parameter set.
macro_rules! test_each_set {
    ($($(#[$attribute:meta])* $check:ident),+ $(,)?) => {$(
        mod $check {
            test_each_set!(@test $(#[$attribute])* $check, sntrup653, Sntrup653);
            test_each_set!(@test $(#[$attribute])* $check, sntrup761, Sntrup761);
            test_each_set!(@test $(#[$attribute])* $check, sntrup857, Sntrup857);
            test_each_set!(@test $(#[$attribute])* $check, sntrup953, Sntrup953);
            test_each_set!(@test $(#[$attribute])* $check, sntrup1013, Sntrup1013);
            test_each_set!(@test $(#[$attribute])* $check, sntrup1277, Sntrup1277);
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

// What the tests are built from.
mod generators;
mod specification;
mod vectors;

mod allocation;
mod backends;
mod batch;
mod damaged_keys;
mod debug_output;
mod equality;
mod kem_traits;
mod known_answers;
mod lengths;
mod randomness;
mod rejection;
mod serialization;
