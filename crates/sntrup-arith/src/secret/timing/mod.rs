//! The CPU's own switch for instructions whose time does not depend on their data.

#[cfg_attr(all(target_arch = "aarch64", not(miri)), path = "arm.rs")]
#[cfg_attr(
    all(target_arch = "x86_64", target_feature = "sse2", not(miri)),
    path = "x86.rs"
)]
mod cpu;

pub(super) use cpu::FixedTiming;
