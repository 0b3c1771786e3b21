//! The public arithmetic against naive oracles, for every ring and every back end.

/// Makes a module of six tests from each function that is generic over the ring.
macro_rules! for_each_ring {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            for_each_ring!(@tests $test:
                p653 Ring653, p761 Ring761, p857 Ring857,
                p953 Ring953, p1013 Ring1013, p1277 Ring1277);
        }
    )*};
    (@tests $test:ident: $($name:ident $ring:ident),*) => {$(
        #[test]
        fn $name() {
            super::$test::<sntrup_arith::$ring>();
        }
    )*};
}

mod construction;
mod degrees;
mod inputs;
mod inversion;
mod multiplication;
mod oracle;
mod steps;
#[cfg(target_arch = "x86_64")]
mod timing;
