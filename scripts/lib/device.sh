# shellcheck shell=bash
# Builds and runs checks/platforms/device, for the scripts in scripts/platforms. Set `target` first.

# shellcheck source=scripts/lib/prepare.sh
source "$(dirname "${BASH_SOURCE[0]}")/prepare.sh"
# shellcheck source=scripts/lib/toolchain.sh
source scripts/lib/toolchain.sh
use_target "${target:?}"
require node nodejs

device_cargo() {
    # Cargo finds the package's flags from the directory that it runs in.
    CARGO_TARGET_DIR=$target_dir/device env --chdir checks/platforms/device cargo "$@"
}

# lint_device FEATURES: lints the program, and with it the libraries' code for this target.
lint_device() {
    device_cargo fmt --check
    device_cargo clippy --quiet --locked --release --target "$target" --features "$1" -- --deny warnings
    cargo clippy --quiet --locked --target "$target" --target-dir "$target_dir/device" --package sntrup-kem -- --deny warnings
}

# build_device FEATURES: builds the program, and prints its path without any extension.
build_device() {
    device_cargo build --quiet --locked --release --target "$target" --features "$1"
    echo "$target_dir/device/$target/release/sntrup-device"
}

# check_vectors PROGRAM BACK_END: the program must pass the vectors, and fail one whose answer is spoilt.
check_vectors() {
    node checks/platforms/device/host/check.mjs "$1" tests/vectors "$2"

    local spoilt=$target_dir/device/spoilt report
    mkdir -p "$spoilt"
    sed -E '1s/("sk": ")../\1ff/' tests/vectors/sntrup653.jsonl >"$spoilt/sntrup653.jsonl"
    report=$(node checks/platforms/device/host/check.mjs "$1" "$spoilt" "$2" 2>&1) || true
    [[ $report == *'wrong answer for sntrup653'* ]] || fail "a spoilt vector went unnoticed"
    echo "a spoilt vector was caught"
}

# check_traces PROGRAM SET...: other secrets must take the same path, and a planted branch another.
check_traces() {
    node checks/platforms/device/host/trace.mjs "$@"
}
