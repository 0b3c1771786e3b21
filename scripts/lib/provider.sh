# shellcheck shell=bash disable=SC2034 # Not every script uses every variable.
# What the checks of the OpenSSL provider share. Source prepare.sh first.

# shellcheck source=scripts/lib/servers.sh
source scripts/lib/servers.sh

crate=$PWD/crates/sntrup-openssl
release=${target_dir:?}/release

cargo build --quiet --release --locked --package sntrup-openssl

# Builds the examples that serve as the other end, and sets `examples` to their directory.
build_examples() {
    build_beside_tests --examples
    examples=$target_dir/debug/examples
}

# Put before a command, this runs it with the configuration file that we ship, and a time limit.
with_provider=("${bounded[@]}" OPENSSL_CONF="$crate/openssl.cnf" OPENSSL_MODULES="$release")

# The same, with pools that keep their keys however slow the machine is.
sed 's/^\[sntrup_provider\]/&\nmax_age = 1h/' "$crate/openssl.cnf" >"$work/stocked.cnf"
with_stocked_pools=("${with_provider[@]}" OPENSSL_CONF="$work/stocked.cnf")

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
