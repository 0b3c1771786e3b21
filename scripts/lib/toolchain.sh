# shellcheck shell=bash
# Finds Rust for other targets: rustup's if it has or can get them, and otherwise conda-forge's.
# Source prepare.sh first. The functions change the environment, so call each in a subshell of its
# own if a script needs several. NO_RUSTUP=1 forces the route through conda-forge.

minimum_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)

# rustup installs outside the checkout, so it is asked only where packages may be installed.
ask_rustup() {
    [[ -z ${NO_RUSTUP:-} && ${CI:-}${SNTRUP_INSTALL:-} ]] && timeout 120 rustup "$@" &>/dev/null
}

rustup_has() {
    [[ -z ${NO_RUSTUP:-} && -d $(rustc --print target-libdir --target "$1") ]] ||
        ask_rustup target add "$1"
}

# use_minimum_rust [TARGET]: switches to the oldest Rust that the libraries support.
use_minimum_rust() {
    if ask_rustup toolchain install "$minimum_rust" --no-self-update --profile minimal ${1:+--target "$1"}; then
        export RUSTUP_TOOLCHAIN=$minimum_rust
    else
        local prefix
        prefix=$(conda_forge rust --no-deps "rust=$minimum_rust" \
            "rust-std-x86_64-unknown-linux-gnu=$minimum_rust" ${1:+"rust-std-$1=$minimum_rust"})
        export PATH=$prefix/bin:$PATH
    fi
    [[ $(rustc --version) == "rustc $minimum_rust "* ]] || fail "this is not Rust $minimum_rust"
}

# use_target TARGET: makes `cargo --target TARGET` work.
use_target() {
    rustup_has "$1" && return
    case $1 in
    aarch64-unknown-linux-gnu | wasm32-* | *-apple-darwin | x86_64-pc-windows-msvc)
        NO_RUSTUP=1 use_minimum_rust "$1"
        ;;
    *-none-* | mips-*) use_rust_source core,alloc ;;
    *) use_rust_source std ;;
    esac
}

# use_rust_source CRATES: has Cargo build those crates of the standard library from their source.
use_rust_source() {
    local version prefix
    version=$(rustc --version | cut -d ' ' -f 2)
    prefix=$(conda_forge "rust-src-$version" --no-deps "rust-src=$version")
    export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=$1
    export __CARGO_TESTS_ONLY_SRC_ROOT=$prefix/lib/rustlib/src/rust/library
}
