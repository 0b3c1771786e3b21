# shellcheck shell=bash
# A workspace of the libraries alone, for trying other versions of their dependencies.

# enter_libraries NAME: makes one of that name under the target directory, with no lock file, and moves there.
enter_libraries() {
    local copy=${target_dir:?}/$1
    rm -rf "$copy"/{crates,tests,benches,Cargo.lock,LICENSE-*}
    mkdir -p "$copy"
    cp -a --parents crates tests/{released,support,vectors} benches/measure LICENSE-* "$copy"
    {
        printf '%s\n' '[workspace]' 'members = ["crates/*", "tests/support"]' 'resolver = "3"'
        sed -n '/^\[workspace.package\]/,$p' Cargo.toml | grep -vE '^sntrup-(baselines|tests)\.opt-level'
    } >"$copy/Cargo.toml"
    cd "$copy" || return
    # The copies share one, and so most of their builds.
    export CARGO_TARGET_DIR=$target_dir/libraries
}
