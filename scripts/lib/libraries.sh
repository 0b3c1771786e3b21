# shellcheck shell=bash
# A workspace of the libraries alone, for trying other versions of their dependencies.

# enter_libraries NAME: makes one of that name under the target directory, with no lock file, and moves there.
enter_libraries() {
    local copy=${target_dir:?}/$1
    rm -rf "$copy"/{crates,tests,benches,Cargo.lock,LICENSE-*}
    mkdir -p "$copy"
    cp -a --parents crates tests benches/{pool,support} LICENSE-* "$copy"
    sed '/^members/s/=.*/= ["crates\/*", "tests"]/; /^default-members/d; /^sntrup-bench-support/d' Cargo.toml >"$copy/Cargo.toml"
    cd "$copy" || return
    # The copies share one, and so most of their builds.
    export CARGO_TARGET_DIR=$target_dir/libraries
}
