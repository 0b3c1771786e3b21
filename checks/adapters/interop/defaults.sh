# shellcheck shell=bash disable=SC2154 # scripts/adapters/interop sets the variables.
# What a peer without sntrup gets from our configurations, beside what it gets from stock OpenSSL.

# meet SERVER_CONFIGURATION SERVER_FLAGS CLIENT_CONFIGURATION CLIENT_FLAGS: prints the outcome.
meet() {
    local server_flags client_flags
    read -ra server_flags <<<"$2"
    read -ra client_flags <<<"$4"
    with_configuration "$1" start_s_server 1 -msgfile /dev/null "${server_flags[@]}"
    if with_configuration "$3" s_client "$port" "${client_flags[@]}" >/dev/null; then
        # TLS 1.2 names its curve in another message.
        outcome | grep . || grep --only-matching 'named_curve: .*' "$work/trace"
    else
        echo refused
    fi
    wait "$s_server"
}

has_several_shares() {
    [[ $("$openssl" version) != 'OpenSSL 3.'[0-4].* ]]
}

# Prints the flags of each kind of peer: one for each default group, and a few more.
stock_peers() {
    local group
    with_configuration "$stock" start_s_server 1 -msgfile /dev/null
    printf 'GET / HTTP/1.0\r\n\r\n' | OPENSSL_CONF=$stock timeout 20 "$openssl" s_client -quiet \
        -connect "127.0.0.1:$port" >"$work/page" 2>/dev/null
    for group in $(sed --quiet 's/^Supported groups: //p' "$work/page" | tr : ' '); do
        echo "-groups $group"
    done
    printf '%s\n' '' -tls1_2
    # ML-KEM, but with a share for X25519 alone.
    ! has_several_shares || echo '-groups X25519:X25519MLKEM768'
}

# expect_no_worse WHAT BEFORE AFTER
expect_no_worse() {
    [[ $2 != refused ]] || fail "$1: stock OpenSSL refused"
    [[ $3 == "${2/retry/direct}" ]] || expect "$@"
}

# compare_with_stock CONFIGURATION...
compare_with_stock() {
    local peers peer ours as_server as_client before
    mapfile -t peers < <(stock_peers)
    ((${#peers[@]} >= 10)) || fail "only these peers: ${peers[*]}"
    for peer in "${peers[@]}"; do
        as_server=$(meet "$stock" '' "$stock" "$peer")
        as_client=$(meet "$stock" "$peer" "$stock" '')
        for ours; do
            expect_no_worse "a client '$peer' and $ours" "$as_server" "$(meet "$ours" '' "$stock" "$peer")"
            before=$as_client
            # The one loss, which the guide states: such a client's only share is now ours.
            has_several_shares || [[ $ours == *servers-only* ]] || before=${before/direct/retry}
            expect_no_worse "a server '$peer' and $ours" "$before" "$(meet "$stock" "$peer" "$ours" '')"
        done
    done
    echo "$("$openssl" version): ${#peers[@]} kinds of peer, in both roles, with $# configurations"
}

compare_the_shipped_file() {
    compare_with_stock "$crate/openssl.cnf"
}

nobody_is_worse_off() {
    local shipped=$crate/openssl.cnf installed servers_only ours
    installed=$(install_on "$stock" installed)
    servers_only=$(install_on "$stock" servers-only --servers-only)
    compare_with_stock "$shipped" "$installed" "$servers_only"
    for ours in "$shipped" "$installed" "$servers_only"; do
        expect "our client and $ours" '0xfe71 direct' "$(meet "$ours" '' "$installed" '')"
    done

    sed 's/^#\(code_point.\)x25519_sntrup761.*/\1X25519_SNTRUP761 = 0x2FB3/' "$shipped" >"$work/edited.cnf"
    expect "another code point" '0x2fb3 direct' "$(meet "$work/edited.cnf" '' "$work/edited.cnf" '')"
}

# group_by_the_guide SERVER_CONFIGURATION SERVER_FLAG...: runs the guide's command against that server.
group_by_the_guide() {
    local command
    command=$(block docs/openssl.md sh 4)
    with_configuration "$1" start_s_server 1 -msgfile /dev/null "${@:2}"
    "${with_provider[@]}" bash -c "${command/8443/$port}" 2>/dev/null | xargs || true
    wait "$s_server"
}

the_guide_shows_only_the_servers_choice() {
    expect "our server" 'NamedGroup: UNKNOWN (65137)' "$(group_by_the_guide "$crate/openssl.cnf")"
    [[ $(group_by_the_guide "$stock") == *'(29)' ]] || fail "a stock server did not show X25519"
    expect "TLS 1.2" '' "$(group_by_the_guide "$crate/openssl.cnf" -tls1_2)"
}

a_list_that_drops_a_group_fails() {
    local report
    sed 's/^Groups = .*/Groups = x25519_sntrup761:P-256/' "$crate/openssl.cnf" >"$work/edited.cnf"
    report=$(compare_with_stock "$work/edited.cnf" 2>&1) && fail "a missing group passed"
    [[ $report == *"found 'refused'" ]] || fail "$report"
}

# In this release, DEFAULT loses its ranks.
early_3_5_still_insists_on_ml_kem() {
    local ours
    for ours in "$crate/openssl.cnf" "$(install_on "$stock" early)"; do
        expect "$ours" '0x11ec retry' "$(meet "$ours" '' "$stock" '-groups X25519:X25519MLKEM768')"
    done
}
