//! The paper's two multipliers, for the KEM to run on.

use bytemuck::cast_slice_mut;

use super::karatsuba::product as karatsuba;
use super::schonhage::product as schonhage;
use crate::multiply::evaluate::Input;
use crate::ring::multiplier::{Multiplier, Product};
use crate::ring::tables::{Ring, Rows};
use crate::simd::Row;
use crate::simd::backend::Backend;

/// Karatsuba and the five-way split in R/3, and Schönhage and Nussbaumer in R/q.
///
/// Neither keeps anything evaluated, so an operand and a loaded polynomial are just coefficients.
#[derive(Debug)]
pub enum Paper {}

impl<R: Ring> Multiplier<R> for Paper {
    type Scratch = R::PaperRows;
    type InversionScratch = R::PaperRows;

    fn prepare(_: Backend, poly: Input, operand: &mut [Row]) {
        operand[..poly.rows().len()].copy_from_slice(poly.rows());
    }

    fn load(_: Backend, poly: Input, scratch: &mut [Row]) {
        scratch[..poly.rows().len()].copy_from_slice(poly.rows());
    }

    fn save(_: Backend, scratch: &[Row], operand: &mut [Row]) {
        let len = R::Coefficients::LEN;
        operand[..len].copy_from_slice(&scratch[..len]);
    }

    fn multiply(
        backend: Backend,
        kind: Product,
        scratch: &mut [Row],
        operand: &[Row],
        out: &mut [Row],
    ) {
        let (a, rest) = scratch.split_at_mut(R::Coefficients::LEN);
        let (a, b) = (&*a, &operand[..out.len()]);
        if kind == Product::InR3 {
            karatsuba::mul_rows(backend, R::P, out, a, b, cast_slice_mut(rest));
        } else {
            let shape = const { &schonhage::Shape::new(R::P, R::Q) };
            schonhage::mul_on(backend, shape, [a, b], rest, kind.reduction(), out);
        }
    }
}
