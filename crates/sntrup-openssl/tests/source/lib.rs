//! Cargo needs a target. Only the dependency matters.
