# shellcheck shell=bash disable=SC2154 # scripts/adapters/interop sets the variables.
# Starting the two ends of a handshake, and reading what they agreed on.

# Reads OpenSSL's trace. For each handshake, prints the code point, `direct` or `retry`, and the
# client's and the server's last key shares.
handshakes() {
    awk '/ClientHello, Length/ { hellos++; sender = "client" }
        /ServerHello, Length/ { sender = "server" }
        /NamedGroup:/ { group = $NF; gsub(/[()]/, "", group) }
        /key_exchange:/ && sender == "client" { share = $NF }
        /key_exchange:/ && sender == "server" {
            printf "0x%04x %s %s %s\n", group, hellos == 1 ? "direct" : "retry", share, $NF
            hellos = 0
        }' "$work/trace"
}

# The different outcomes in the trace, such as "0xfe71 direct".
outcome() {
    handshakes | cut -d ' ' -f 1,2 | sort --unique
}

# start_example NAME ARGUMENT...: sets `port` to the free one that it listens on.
start_example() {
    start "$1" 'listening on 127.0.0.1:\K\d+' \
        timeout 120 "$examples/$1" "${@:2}" --listen 127.0.0.1:0
    port=$found
}

# start_s_server CONNECTIONS ARGUMENT...: likewise. It ends after that many, and writes its trace.
start_s_server() {
    start s_server 'ACCEPT 127.0.0.1:\K\d+' "${with_provider[@]}" "$openssl" s_server -www \
        -accept 127.0.0.1:0 -cert "$cert" -key "$key" -trace -msgfile "$work/trace" -naccept "$@"
    port=$found s_server=$!
}

# s_client PORT ARGUMENT...: prints the body of the page.
s_client() {
    printf 'GET / HTTP/1.0\r\n\r\n' |
        "${with_provider[@]}" "$openssl" s_client -quiet -connect "127.0.0.1:$1" -CAfile "$cert" \
            -verify_return_error -trace -msgfile "$work/trace" "${@:2}" 2>"$work/s_client.log" |
        tail --lines 1
}

# Sets `port` to one that was free just now, for a server that cannot pick its own.
find_port() {
    start_example https_server --cert "$cert" --key "$key"
    kill $!
    wait $!
}

# curl_direct ARGUMENT...: prints the page, and fails unless curl sent a single ClientHello.
curl_direct() {
    "${with_provider[@]}" "${curl[@]}" --verbose "$@" 2>"$work/curl.log" || fail "$(<"$work/curl.log")"
    expect "curl's ClientHellos" 1 "$(grep --count 'Client hello' "$work/curl.log")"
}

