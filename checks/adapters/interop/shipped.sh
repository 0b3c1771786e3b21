# shellcheck shell=bash disable=SC2154 # scripts/adapters/interop sets the variables.
# The shipped openssl.cnf, on top of a system's.

# obeys CONFIGURATION: it has the hybrid, and the policy of `strict_lines`.
obeys() {
    expect "the hybrid" '0xfe71 direct' "$(meet "$1" '' "$1" '')"
    expect "TLS 1.2" refused "$(meet "$1" '' "$stock" -tls1_2)"
    expect "a group that it allows" '0x0018 direct' "$(meet "$1" '' "$stock" '-groups P-384')"
    expect "a group that it does not" refused "$(meet "$1" '' "$stock" '-groups X25519')"
}

strict_lines=('MinProtocol = TLSv1.3' 'Groups = P-384:P-256')

# usual_policy MODULE SECTION LINE...: prints a system's configuration with those names.
usual_policy() {
    printf '%s\n' 'default::openssl_conf = openssl_init' '[openssl_init]' "ssl_conf = $1" \
        "[$1]" "system_default = $2" "[$2]" "${@:3}"
}

the_shipped_file_keeps_the_systems_policy() {
    local -x SNTRUP_SYSTEM_CONF=$work/system.cnf
    usual_policy ssl_sect system_default_sect "${strict_lines[@]}" >"$work/system.cnf"
    obeys "$crate/openssl.cnf"
    usual_policy ssl_sect system_default_sect "${strict_lines[@]/Groups/Curves}" >"$work/system.cnf"
    obeys "$crate/openssl.cnf"
    usual_policy ssl_sect system_default_sect "${strict_lines[@]/P-384/x25519_sntrup761:P-384}" >"$work/system.cnf"
    obeys "$crate/openssl.cnf"
    usual_policy ssl_module crypto_policy "${strict_lines[@]/Min/TLS.Min}" >"$work/system.cnf"
    obeys "$crate/openssl.cnf"

    # Versions before 3.3 drop a list that is written for 3.5.
    usual_policy ssl_module crypto_policy 'Groups = ?*X25519MLKEM768 / *X25519' >"$work/system.cnf"
    expect "a newer system" '0xfe71 direct' "$(meet "$crate/openssl.cnf" '' "$crate/openssl.cnf" '')"
}

the_shipped_file_can_stand_alone() {
    local -x SNTRUP_SYSTEM_CONF
    { sed 's/^Groups = .*/Groups = sntrup857/' "$crate/openssl.cnf" &&
        echo 'MinProtocol = TLSv1.3'; } >"$work/strict.cnf"
    # The system has no file, or a copy of ours has replaced it.
    for SNTRUP_SYSTEM_CONF in "$work/missing.cnf" "$work/edited.cnf"; do
        cp "$crate/openssl.cnf" "$work/edited.cnf"
        expect "the hybrid" '0xfe71 direct' "$(meet "$work/edited.cnf" '' "$work/edited.cnf" '')"
        expect "a classical group" '0x001e direct' "$(meet "$work/edited.cnf" '' "$stock" '-groups X448')"
        x509_works "$work/edited.cnf"

        cp "$work/strict.cnf" "$work/edited.cnf"
        expect "sntrup alone" '0xfe01 direct' "$(meet "$work/edited.cnf" '' "$work/edited.cnf" '')"
        expect "a classical client" refused "$(meet "$work/edited.cnf" '' "$stock" '')"
    done
}
