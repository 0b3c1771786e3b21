# shellcheck shell=bash disable=SC2034 # Not every script uses every variable.
# What the scripts for the OpenSSL provider share. Source prepare.sh first.
# OPENSSL_PREFIX names an installation of OpenSSL to use in place of the system's.

crate=$PWD/crates/sntrup-openssl
release=${target_dir:?}/release

cargo build --quiet --release --locked --package sntrup-openssl

# Builds the examples that serve as the other end, and sets `examples` to their directory.
build_examples() {
    # The whole workspace, so that this reuses the build of the tests.
    cargo build --quiet --workspace --locked --example https_server --example https_client --example tunnel
    examples=$target_dir/debug/examples
}

work=$(mktemp --directory)
trap 'stop_servers; rm -rf "$work"' EXIT

# Put before a command, this runs it with the configuration file that we ship, and a time limit.
with_provider=(timeout --kill-after 5 120
    env OPENSSL_CONF="$crate/openssl.cnf" OPENSSL_MODULES="$release")

openssl=${OPENSSL_PREFIX:+$OPENSSL_PREFIX/bin/}openssl
require openssl openssl

# compile PROGRAM SOURCE...: builds a C program against libssl.
compile() {
    local flags=(-std=c11 -D_GNU_SOURCE -O1 -g -Wall -Wextra -Werror -pthread -rdynamic)
    # Lazy binding would save the registers on the stack, where the wiping test would find them.
    flags+=('-Wl,-z,now')
    if [[ -n ${OPENSSL_PREFIX:-} ]]; then
        flags+=(-I "$OPENSSL_PREFIX/include" -L "$OPENSSL_PREFIX/lib" "-Wl,-rpath,$OPENSSL_PREFIX/lib")
    else
        require /usr/include/openssl/ssl.h libssl-dev
    fi
    cc "${flags[@]}" -o "$@" -lssl -lcrypto
}

# start NAME PATTERN COMMAND...: runs a server with its output in NAME.log, until `stop_servers`.
# Waits for that output to match PATTERN, and sets `found` to the match.
start() {
    local log=$work/$1.log
    : >"$log"
    "${@:3}" &>"$log" </dev/null &
    await "$log" "$2"
}

# await FILE PATTERN: waits up to 20 s for a match, and sets `found` to it.
await() {
    local deadline=$((SECONDS + 20))
    until found=$(grep --only-matching --perl-regexp --max-count 1 "$2" "$1"); do
        ((SECONDS < deadline)) || fail "no '$2' in: $(<"$1")"
        sleep 0.02
    done
}

stop_servers() {
    local job
    for job in $(jobs -pr); do
        kill "$job" 2>/dev/null || true
    done
    wait
}

# Makes cert.pem and key.pem, for localhost.
make_certificate() {
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -days 1 -subj /CN=localhost \
        -addext subjectAltName=DNS:localhost,IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE \
        -out "$work/cert.pem" -keyout "$work/key.pem" 2>"$work/req.log" || fail "$(<"$work/req.log")"
}
