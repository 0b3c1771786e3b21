//! The KEM, through its public interface.

#[macro_use]
extern crate sntrup_tests;

mod any_set;
mod backends;
mod boxes;
mod damaged_keys;
mod debug_output;
mod equality;
mod kem_traits;
mod key_files;
mod known_answers;
mod lengths;
mod passphrases;
#[cfg(unix)]
mod paths;
mod pem_texts;
mod randomness;
mod rejection;
mod seeds;
mod serialization;
