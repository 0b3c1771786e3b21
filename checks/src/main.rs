//! Checks that only make sense on a particular build. The scripts in `scripts/` build and run them.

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
mod blinding;
mod constant_time;
mod exercise;
mod marked;
mod planted;
mod texts;
mod valgrind;
mod wiping;

use std::process::ExitCode;

use sntrup_kem::Backend;

const USAGE: &str = "usage: sntrup-checks constant-time [SET BACKEND] | texts | ssh | blinding \
                     | planted-{blinding,branch,address,division,mask-avx2,mask-avx512} \
                     | wiping[-quick | -unoptimised] | exercise STACK_KIB | marked";

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["constant-time"] => constant_time::run(),
        ["constant-time", set, name] => {
            let backend = Backend::available().find(|backend| backend.name() == name);
            constant_time::run_one(set, backend.expect("this CPU has no such back end"));
        }
        ["ssh"] => constant_time::ssh(),
        ["texts"] => texts::run(),
        ["blinding"] => blinding::run(),
        ["planted-blinding"] => blinding::planted(),
        ["planted-branch"] => planted::branch(constant_time::shared_byte()),
        ["planted-address"] => planted::address(constant_time::shared_byte()),
        ["planted-division"] => planted::division(constant_time::shared_byte()),
        #[cfg(target_arch = "x86_64")]
        ["planted-mask-avx2"] => planted::mask_avx2(constant_time::shared_byte()),
        #[cfg(target_arch = "x86_64")]
        ["planted-mask-avx512"] => planted::mask_avx512(constant_time::shared_byte()),
        ["wiping"] => wiping::run(false),
        ["wiping-quick"] => wiping::run(true),
        ["wiping-unoptimised"] => wiping::unoptimised::run(),
        ["exercise", kib] => exercise::run(kib.parse().expect(USAGE)),
        ["marked"] => marked::run(),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
