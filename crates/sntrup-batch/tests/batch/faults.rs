//! A miscalculation that key generation can see gives an error, and no key.

use sntrup_arith::internal::{Fastest, Input, Multiplier, Product, Row};
use sntrup_arith::{Backend, Ring};
use sntrup_batch::Error;
use sntrup_batch::internal::generate_on;
use sntrup_tests::generators::shake;
use sntrup_tests::specification::Specified;

test_each_set!(a_product_that_does_not_invert_is_an_error);

fn a_product_that_does_not_invert_is_an_error<P: Specified>() {
    let outcome = generate_on::<P, Faulty>(Backend::detect(), 2, &mut shake("fault"));
    assert_eq!(outcome, Err(Error::Kem(sntrup_kem::Error::Fault)));
}

/// Gives zero for every product in R/3.
enum Faulty {}

impl<R: Ring> Multiplier<R> for Faulty {
    type Scratch = R::ProductRows;
    type InversionScratch = R::InversionRows;

    fn prepare(backend: Backend, poly: Input, operand: &mut [Row]) {
        <Fastest as Multiplier<R>>::prepare(backend, poly, operand);
    }

    fn load(backend: Backend, poly: Input, scratch: &mut [Row]) {
        <Fastest as Multiplier<R>>::load(backend, poly, scratch);
    }

    fn save(backend: Backend, scratch: &[Row], operand: &mut [Row]) {
        <Fastest as Multiplier<R>>::save(backend, scratch, operand);
    }

    fn multiply(
        backend: Backend,
        kind: Product,
        scratch: &mut [Row],
        operand: &[Row],
        out: &mut [Row],
    ) {
        <Fastest as Multiplier<R>>::multiply(backend, kind, scratch, operand, out);
        if kind == Product::InR3 {
            out.fill([0; 16]);
        }
    }
}
