# shellcheck shell=bash disable=SC2154 # The script that sources this sets the variables.
# Making a configuration, and running under one.

# with_configuration FILE FUNCTION...: runs the function with that configuration of OpenSSL.
with_configuration() {
    # shellcheck disable=SC2034 # The command uses it.
    local with_provider=("${bounded[@]}" OPENSSL_CONF="$1")
    [[ $1 == "$crate"/* || $1 == */edited.cnf ]] && with_provider+=(OPENSSL_MODULES="$release")
    "${@:2}"
}

# install_on BASE NAME OPTION...: runs the installer with a prefix, and prints its configuration's path.
install_on() {
    OPENSSL_CONF=$1 OPENSSL_PREFIX=${openssl_prefix:-} scripts/packaging/install-openssl \
        --prefix "$work/$2" "${@:3}" &>"$work/install.log" || fail "$(<"$work/install.log")"
    echo "$work/$2/etc/sntrup/openssl.cnf"
}
