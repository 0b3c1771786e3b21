//! The one program for the checks of constant time, wiping and hostile machines, since all three build
//! the libraries at the same levels.

/// Calls `$check::<P>` for each of the six parameter sets.
macro_rules! each_set {
    ($check:ident $arguments:tt) => {
        $check::<sntrup_kem::Sntrup653> $arguments;
        $check::<sntrup_kem::Sntrup761> $arguments;
        $check::<sntrup_kem::Sntrup857> $arguments;
        $check::<sntrup_kem::Sntrup953> $arguments;
        $check::<sntrup_kem::Sntrup1013> $arguments;
        $check::<sntrup_kem::Sntrup1277> $arguments;
    };
}

mod baselines;
mod constant_time;
mod hostile;
mod wiping;

use std::process::ExitCode;

use sntrup_kem::Backend;

use crate::constant_time::{blinding, operations, planted, texts};

const USAGE: &str = "usage: safety constant-time [SET BACKEND] | texts | ssh | blinding \
                     | planted-{blinding,branch,address,division,mask-avx2,mask-avx512} \
                     | wiping[-quick | -unoptimised] | exercise STACK_KIB";

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["constant-time"] => operations::run(),
        ["constant-time", set, name] => {
            let backend = Backend::available().find(|backend| backend.name() == name);
            operations::run_one(set, backend.expect("this CPU has no such back end"));
        }
        ["ssh"] => operations::ssh(),
        ["texts"] => texts::run(),
        ["blinding"] => blinding::run(),
        ["planted-blinding"] => blinding::planted(),
        ["planted-branch"] => planted::branch(operations::shared_byte()),
        ["planted-address"] => planted::address(operations::shared_byte()),
        ["planted-division"] => planted::division(operations::shared_byte()),
        #[cfg(target_arch = "x86_64")]
        ["planted-mask-avx2"] => planted::mask_avx2(operations::shared_byte()),
        #[cfg(target_arch = "x86_64")]
        ["planted-mask-avx512"] => planted::mask_avx512(operations::shared_byte()),
        ["wiping"] => wiping::run(false),
        ["wiping-quick"] => wiping::run(true),
        ["wiping-unoptimised"] => wiping::unoptimised::run(),
        ["exercise", kib] => hostile::run(kib.parse().expect(USAGE)),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
