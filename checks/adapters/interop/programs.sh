# shellcheck shell=bash disable=SC2154 # scripts/adapters/interop sets the variables.
# Servers that use OpenSSL: nginx, stunnel and HAProxy.

# configure_nginx LISTEN_OPTIONS DIRECTIVES [MAIN_DIRECTIVES]: four workers, among which the kernel
# spreads connections.
configure_nginx() {
    find_port
    cat >"$work/nginx.conf" <<EOF
${3:-}
worker_processes 4;
pid nginx.pid;
error_log stderr notice;
events {}
http {
    access_log off;
    $(printf '%s_temp_path temp; ' client_body proxy fastcgi uwsgi scgi)
    server {
        listen 127.0.0.1:$port reuseport $1;
        $2
    }
}
EOF
}

start_nginx() {
    configure_nginx "$1" "$2" 'daemon off;'
    start nginx 'start worker processes' "${with_provider[@]}" nginx -e stderr -p "$work" -c nginx.conf
}

# expect_several_workers FILE: its lines end in the ids of the workers that answered.
expect_several_workers() {
    (($(awk '{ print $NF }' "$1" | sort --unique | wc --lines) > 1)) || fail "one worker did it all"
}

# expect_fresh_shares FIELD COUNT: a hybrid's X25519 part could hide a repeat of the rest.
expect_fresh_shares() {
    local part
    for part in -64 65-; do
        expect "different key shares" "$2" \
            "$(handshakes | cut -d ' ' -f "$1" | cut -c "$part" | sort --unique | wc --lines)"
    done
}

nginx_as_server() {
    local i
    start_nginx ssl "ssl_protocols TLSv1.3; ssl_certificate $cert; ssl_certificate_key $key;
        return 200 '\$ssl_curve \$pid\\n';"
    for i in {1..16}; do
        curl_direct "https://127.0.0.1:$port/"
    done >"$work/pages"
    expect "curl and nginx" 0xfe71 "$(cut -d ' ' -f 1 "$work/pages" | sort --unique)"
    expect_several_workers "$work/pages"

    # curl does not show the server's shares.
    for i in {1..16}; do
        s_client "$port"
        mv "$work/trace" "$work/trace.$i"
    done >"$work/pages"
    cat "$work"/trace.* >"$work/trace"
    expect "s_client and nginx" '0xfe71 direct' "$(outcome)"
    expect_several_workers "$work/pages"
    expect_fresh_shares 4 16
    stop_servers
}

nginx_as_client() {
    local requests=300
    start_s_server "$requests" -groups x25519_sntrup761
    start_nginx '' "add_header Worker \$pid; proxy_ssl_protocols TLSv1.3; proxy_ssl_verify on;
        proxy_ssl_name localhost; proxy_ssl_trusted_certificate $cert;
        location / { proxy_pass https://127.0.0.1:$port; }"
    "${curl[@]}" --header 'Connection: close' --output /dev/null --write-out '%header{worker}\n' \
        "http://127.0.0.1:$port/[1-$requests]" >"$work/workers"
    wait "$s_server"
    expect "nginx as a proxy" '0xfe71 direct' "$(outcome)"
    expect_several_workers "$work/workers"
    expect_fresh_shares 3 "$requests"
    stop_servers
}

# start_stunnel SETTING...: its service connects to the last `port`.
start_stunnel() {
    local target=$port
    find_port
    printf '%s\n' 'foreground = yes' 'syslog = no' 'debug = 7' '[service]' "accept = 127.0.0.1:$port" \
        "connect = 127.0.0.1:$target" "$@" >"$work/stunnel.conf"
    start stunnel 'Accepting new connections' "${with_provider[@]}" stunnel4 "$work/stunnel.conf"
}

# through_tunnels WHAT SERVER_HELLOS: gets nginx's page by way of the last `port`.
through_tunnels() {
    expect "$1" 'plain text' "$("${curl[@]}" "http://127.0.0.1:$port/")"
    stop_servers
    expect "$1" x25519_sntrup761 "$(grep -oP '^127.0.0.1:\d+: \K\w+$' "$work/tunnel.log")"
    expect "$1: ServerHellos" "$2" "$(grep --count 'TLS state.* server hello' "$work/stunnel.log")"
}

stunnel_in_both_roles() {
    local case
    # The second makes the server ask for a retry, and so shows that the count would see one.
    for case in x25519_sntrup761=1 X25519:x25519_sntrup761=2; do
        start_nginx '' "return 200 'plain text';"
        start_example tunnel server --cert "$cert" --key "$key" --connect "127.0.0.1:$port" \
            --groups x25519_sntrup761
        start_stunnel "curves = ${case%=*}" 'client = yes' "CAfile = $cert" 'verifyPeer = yes'
        through_tunnels "stunnel as the client" "${case#*=}"
    done

    start_nginx '' "return 200 'plain text';"
    # The guide's line.
    start_stunnel 'curves = x25519_sntrup761:X25519:P-256:X448:P-521:P-384' "cert = $cert" "key = $key"
    start_example tunnel client --ca "$cert" --connect "127.0.0.1:$port"
    through_tunnels "stunnel as the server" 1
}


# Ends both of nginx's masters when this job is stopped, or after a minute.
guard_nginx() {
    trap 'kill $! $(cat "$work"/nginx.pid*) 2>/dev/null || true' EXIT
    sleep 60 &
    wait
}

# upgrade_nginx DIRECTIVES GROUP: the new binary must give that group. nginx upgrades only as a daemon.
upgrade_nginx() {
    local old
    configure_nginx ssl "ssl_protocols TLSv1.3; ssl_certificate $cert; ssl_certificate_key $key;
        return 200 '\$ssl_curve';" "$1 error_log nginx.log notice;"
    guard_nginx &
    : >"$work/nginx.log"
    "${with_provider[@]}" "$(command -v nginx)" -e stderr -p "$work" -c nginx.conf &>/dev/null ||
        fail "$(<"$work/nginx.log")"
    await "$work/nginx.log" 'start worker processes'
    expect "nginx before its upgrade" 0xfe71 "$(s_client "$port")"

    old=$(<"$work/nginx.pid")
    kill -USR2 "$old"
    await "$work/nginx.log" "\] (?!$old#)\d+#\d+: start worker processes"
    kill -QUIT "$old"
    await "$work/nginx.log" "$old#\d+: exit$"
    [[ $(s_client "$port") =~ $2 ]] || fail "nginx with '$1' gave $(outcome) after its upgrade"
    stop_servers
}

nginx_across_an_upgrade() {
    local installed
    installed=$(install_on "$stock" nginx)
    with_configuration "$installed" upgrade_nginx 'env OPENSSL_CONF;' '^0xfe71$'
    # The guide says that the line is needed.
    with_configuration "$installed" upgrade_nginx '' '^[a-zA-Z]'
}

# Its handshakes run on OpenSSL's small stacks, both as a server and as the client of its back end.
haproxy_asynchronously() {
    local back haproxy i
    start_example https_server --cert "$cert" --key "$key"
    back=$port
    find_port
    cat "$cert" "$key" >"$work/haproxy.pem"
    printf '%s\n' global ssl-mode-async 'maxconn 64' 'listen front' 'mode tcp' \
        "$(printf 'timeout %s 20s\n' client server connect)" \
        "bind 127.0.0.1:$port ssl crt $work/haproxy.pem" 'log stdout format raw daemon' \
        "server back 127.0.0.1:$back ssl ca-file $cert" >"$work/haproxy.cfg"
    start haproxy 'Using \w+\(\) as the polling' "${with_provider[@]}" haproxy -d -f "$work/haproxy.cfg"
    haproxy=$!
    for i in {1..40}; do
        expect "HAProxy's back end" 'Hello over x25519_sntrup761' "$(s_client "$port")"
        expect "HAProxy's client $i" '0xfe71 direct' "$(outcome)"
    done
    kill -0 "$haproxy" || fail "$(<"$work/haproxy.log")"
    stop_servers
}
