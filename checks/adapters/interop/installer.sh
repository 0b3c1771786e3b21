# shellcheck shell=bash disable=SC2154 # scripts/adapters/interop sets the variables.
# scripts/packaging/install-openssl. No check here touches the machine's own OpenSSL.

# Prints a system's configuration, with these TLS settings and section names of its own.
policy() {
    printf '%s\n' 'openssl_conf = start' 'config_diagnostics = 1' '[start]' 'providers = loaded' \
        'ssl_conf = libssl' '[loaded]' 'default = on' 'legacy = on' '[on]' 'activate = 1' \
        '[libssl]' 'system_default = policy' '[policy]' "$@"
}

the_systems_settings_are_kept() {
    local ours listing
    rm -rf "$work/a \$prefix #1"
    # As Windows saves it, and with no last newline.
    policy 'MinProtocol = TLSv1.3' 'Groups = P-384:X25519' | sed 's/$/\r/' | head --bytes -2 >"$work/system.cnf"
    ours=$(install_on "$work/system.cnf" "a \$prefix #1")
    expect "the last line" 'A handshake on loopback used x25519_sntrup761' "$(tail --lines 1 "$work/install.log")"
    expect "the hybrid" '0xfe71 direct' "$(meet "$ours" '' "$ours" '')"
    expect "TLS 1.2" refused "$(meet "$ours" '' "$stock" -tls1_2)"
    expect "a group that it allows" '0x0018 direct' "$(meet "$ours" '' "$stock" '-groups P-384')"
    expect "a group that it does not" refused "$(meet "$ours" '' "$stock" '-groups P-256')"
    listing=$(OPENSSL_CONF=$ours "$openssl" list -providers)
    expect "providers" 'default legacy sntrup' "$(grep -oP '^  \K\w+$' <<<"$listing" | sort | xargs)"

    # The system's groups change after the installer has run.
    policy "${strict_lines[@]}" >"$work/system.cnf"
    obeys "$ours"

    # A second run, from a shell that has followed the first one's advice.
    echo 'code_point.x25519_sntrup761 = 0xFEA0' >>"${ours%/*}/settings.cnf"
    ours=$(install_on "$ours" "a \$prefix #1")
    expect "the user's setting" '0xfea0 direct' "$(meet "$ours" '' "$ours" '')"
    expect "TLS 1.2 again" refused "$(meet "$ours" '' "$stock" -tls1_2)"
}

an_empty_system_gets_a_policy() {
    local ours
    : >"$work/system.cnf"
    ours=$(install_on "$work/system.cnf" plain)
    x509_works "$ours"
    usual_policy ssl_sect system_default_sect "${strict_lines[@]}" >"$work/system.cnf"
    obeys "$ours"
}

# As Fedora does it: in another file, under a key with a dot.
a_policy_keeps_its_ranks() {
    local ours peer groups=P-384:X25519:P-256
    has_several_shares && groups='SecP384r1MLKEM1024 / P-384 / *X25519:P-256 / X25519MLKEM768'
    printf '%s\n' "TLS.groups = $groups" 'SignatureAlgorithms = ECDSA+SHA256:RSA-PSS+SHA256' >"$work/policy.cnf"
    policy ".include $work/policy.cnf" >"$work/system.cnf"
    ours=$(install_on "$work/system.cnf" ranked --activate)
    policy ".include $work/policy.cnf" >"$work/before.cnf"
    for peer in '' X25519:P-384 P-256:X25519 X25519:P-256; do
        expect "a client with '$peer'" "$(meet "$work/before.cnf" '' "$stock" "${peer:+-groups $peer}")" \
            "$(meet "$work/system.cnf" '' "$stock" "${peer:+-groups $peer}")"
    done
    expect "the hybrid" '0xfe71 direct' "$(meet "$work/system.cnf" '' "$ours" '')"

    [[ $(meet "$work/system.cnf" '' "$stock" -tls1_2) == named_curve* ]] || fail "TLS 1.2 was lost"
    echo $'MinProtocol = TLSv1.3 # In Latin-1: \xe4' | tee --append "$work/before.cnf" >>"$work/system.cnf"
    expect "a line added later" refused "$(meet "$work/system.cnf" '' "$stock" -tls1_2)"
    env --unset=OPENSSL_CONF LC_ALL=C.UTF-8 OPENSSL_PREFIX="$openssl_prefix" scripts/packaging/install-openssl \
        --prefix "$work/ranked" --uninstall >/dev/null
    cmp "$work/system.cnf" "$work/before.cnf"

    policy 'SignatureAlgorithms = RSA-PSS+SHA256' >"$work/system.cnf"
    install_on "$work/system.cnf" rsa >/dev/null
}

# refuses CAUSE: the installer must name it, and leave nothing, when given system.cnf.
refuses() {
    local report
    report=$(install_on "$work/system.cnf" refused 2>&1) && fail "installed in spite of: $1"
    [[ $report == *"$1"* && ! -e $work/refused ]] || fail "$report"
}

what_cannot_work_is_refused() {
    policy 'MaxProtocol = TLSv1.2' >"$work/system.cnf"
    refuses 'It needs TLS 1.3'
    { printf '\xEF\xBB\xBF' && policy 'MinProtocol = TLSv1.3'; } >"$work/system.cnf"
    refuses 'byte-order mark'
    cp "$crate/openssl.cnf" "$work/system.cnf"
    refuses 'already has sntrup'
    echo 'not a setting' >"$work/system.cnf"
    refuses 'missing equal sign'
}

# Only for an installation of OpenSSL that is under the target directory.
for_a_whole_system() {
    local system=$openssl_prefix/ssl/openssl.cnf
    local install=(env --unset=OPENSSL_CONF OPENSSL_PREFIX="$openssl_prefix" "$(block docs/openssl.md sh 2)")
    providers() { env --unset=OPENSSL_CONF "$openssl" list -providers "$@" | grep -oP '^  \K\w+$' | xargs; }
    "${install[@]}" --uninstall &>/dev/null || true
    cp "$system" "$work/before.cnf"

    "${install[@]}" &>"$work/install.log" || fail "$(<"$work/install.log")"
    cmp "$system" "$work/before.cnf"
    expect "by name" sntrup "$(providers -provider sntrup)"
    expect "unasked" default "$(providers)"

    for _ in 1 2; do
        "${install[@]}" --activate &>"$work/install.log" || fail "$(<"$work/install.log")"
    done
    expect "lines added" 1 "$(diff "$work/before.cnf" "$system" | grep --count '^[<>]')"
    expect "activated" 'default sntrup' "$(providers)"
    expect "activated" '0xfe71 direct' "$(meet "$system" '' "$system" '')"

    "${install[@]}" --uninstall
    cmp "$system" "$work/before.cnf"
    expect "files left" '' "$(find "$openssl_prefix" -name 'sntrup*')"
}
