#![doc = include_str!("derivation.md")]

pub(crate) mod evaluate;
pub(crate) mod field;
mod interpolate;
pub(crate) mod plan;
pub(crate) mod pointwise;
pub(crate) mod product;
