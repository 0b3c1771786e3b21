# shellcheck shell=bash disable=SC2154 # scripts/adapters/interop sets the variables.
# Each of our groups, between OpenSSL and rustls, and with OpenSSL at both ends.

# s_client_to_rustls OFFER GROUP KIND
s_client_to_rustls() {
    expect "s_client offers $1" "Hello over $2" \
        "$(s_client "$port" -groups "$1" || cat "$work/s_client.log")"
    expect "s_client offers $1" "${code_points[$2]} $3" "$(outcome)"
}

# rustls_to_s_server OFFER GROUP KIND
rustls_to_s_server() {
    local port
    start_s_server 1 -groups "$2"
    expect "rustls offers $1" "negotiated $2" "$(timeout 20 "$examples/https_client" \
        --ca "$cert" --groups "$1" "https://127.0.0.1:$port/" 2>&1 >/dev/null)"
    wait "$s_server"
    expect "rustls offers $1" "${code_points[$2]} $3" "$(outcome)"
}

every_group_against_rustls() {
    local group other
    for group in "${!code_points[@]}"; do
        # A client sends a share for its first sntrup group alone.
        [[ $group == sntrup653 ]] && other=sntrup761 || other=sntrup653
        start_example https_server --cert "$cert" --key "$key" --groups "$group"
        s_client_to_rustls "$group" "$group" direct
        s_client_to_rustls "X25519:$group" "$group" retry
        rustls_to_s_server "$group" "$group" direct
        rustls_to_s_server "$other,$group" "$group" retry
        stop_servers
    done
    echo "$("$openssl" version): ${#code_points[@]} groups, both roles, with and without a retry"
}

# Such handshakes run on 32 KiB of the heap, with no guard page. Overrunning that may show only at a
# later allocation, so each server has several clients, and must then end well.
every_group_asynchronously() {
    local group i
    for group in "${!code_points[@]}"; do
        start_s_server 3 -async -groups "$group" -msgfile /dev/null
        for i in 1 2 3; do
            s_client "$port" -async -groups "$group" >/dev/null || fail "$(<"$work/s_client.log")"
            expect "asynchronous client $i" "${code_points[$group]} direct" "$(outcome)"
        done
        wait "$s_server" || fail "s_server -async with $group: $(<"$work/s_server.log")"
    done
    echo "$("$openssl" version): ${#code_points[@]} groups, with both ends asynchronous"
}

wrong_expectations_fail() {
    local report
    start_example https_server --cert "$cert" --key "$key" --groups sntrup761
    report=$(s_client_to_rustls sntrup761 sntrup857 direct 2>&1) && fail "a wrong group passed"
    [[ $report == *"found 'Hello over sntrup761'" ]] || fail "$report"
    report=$(s_client_to_rustls sntrup761 sntrup761 retry 2>&1) && fail "a missing retry passed"
    [[ $report == *"found '0xfe00 direct'" ]] || fail "$report"
    report=$(s_client_to_rustls X25519:sntrup761 sntrup761 direct 2>&1) && fail "a retry passed"
    [[ $report == *"found '0xfe00 retry'" ]] || fail "$report"
    stop_servers
}
