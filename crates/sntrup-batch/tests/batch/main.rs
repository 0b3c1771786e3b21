//! Batch key generation, and what it and the pool ask of the allocator.

#[macro_use]
extern crate sntrup_tests;

mod allocation;
mod faults;
mod paper;
mod serial;
mod unrepeatable;
