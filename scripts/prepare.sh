# shellcheck shell=bash
# What the scripts beside this file share. They source it, and it moves to the top of the repository.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# step COMMAND...: runs the command under a heading with the time so far.
step() {
    printf '\n[%d:%02d] %s\n' $((SECONDS / 60)) $((SECONDS % 60)) "$*"
    "$@"
}

# require COMMAND PACKAGE: installs Debian's PACKAGE if COMMAND is missing.
require() {
    command -v "$1" >/dev/null && return
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update
    "${as_root[@]}" apt-get install --yes --no-install-recommends "$2"
}

# build_checks LEVEL: builds the checks at that opt-level, and prints the directory that has them.
# The flag adds one call at each point that declassifies, and changes nothing else.
build_checks() {
    local target=${CARGO_TARGET_DIR:-target}/checks-$1
    CARGO_PROFILE_RELEASE_OPT_LEVEL=$1 RUSTFLAGS='--cfg sntrup_valgrind' \
        cargo build --quiet --release --locked --package sntrup-checks --target-dir "$target" ||
        return
    echo "$target/release"
}
