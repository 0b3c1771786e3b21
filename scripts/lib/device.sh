# shellcheck shell=bash
# Builds and runs checks/device, for scripts/platforms/bare-metal and scripts/platforms/wasm. Set `target` first.

# shellcheck source=scripts/lib/prepare.sh
source "$(dirname "${BASH_SOURCE[0]}")/prepare.sh"
# shellcheck source=scripts/lib/toolchain.sh
source scripts/lib/toolchain.sh
use_target "${target:?}"

device_cargo() {
    # Cargo finds the package's flags from the directory that it runs in.
    CARGO_TARGET_DIR=$target_dir/device env --chdir checks/device cargo "$@"
}

lint_device() {
    device_cargo fmt --check
    device_cargo clippy --quiet --locked --release --target "$target" --all-features -- --deny warnings
}

# build_device FEATURES: builds the program, and prints its path without any extension.
build_device() {
    device_cargo build --quiet --locked --release --target "$target" --features "$1"
    echo "$target_dir/device/$target/release/sntrup-device"
}

# check_vectors PROGRAM: the program must pass the vectors, and fail one whose answer is spoilt.
check_vectors() {
    require node nodejs
    node checks/device/host/check.mjs "$1" tests/vectors

    local spoilt=$target_dir/device/spoilt report
    mkdir -p "$spoilt"
    sed -E '1s/("sk": ")../\1ff/' tests/vectors/sntrup653.jsonl >"$spoilt/sntrup653.jsonl"
    report=$(node checks/device/host/check.mjs "$1" "$spoilt" 2>&1) || true
    [[ $report == *'wrong answer for sntrup653'* ]] || fail "a spoilt vector went unnoticed"
    echo "a spoilt vector was caught"
}
