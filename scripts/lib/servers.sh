# shellcheck shell=bash disable=SC2034 # Not every script uses every variable.
# Servers on loopback that end with the script. Source strict.sh first.
# OPENSSL_PREFIX names an installation of OpenSSL to use in place of the system's.

openssl=${OPENSSL_PREFIX:+$OPENSSL_PREFIX/bin/}openssl
work=$(mktemp --directory)
cert=$work/cert.pem key=$work/key.pem
trap 'stop_servers; rm -rf "$work"' EXIT

# Put before a command and its variables, this gives it a time limit.
bounded=(timeout --kill-after 5 120 env)

# expect WHAT EXPECTED FOUND
expect() {
    [[ $3 == "$2" ]] || fail "$1: expected '$2', found '$3'"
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

# Makes `cert` and `key`, for localhost.
make_certificate() {
    OPENSSL_CONF=/dev/null "$openssl" req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc \
        -addext subjectAltName=DNS:localhost,IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE \
        -days 1 -subj /CN=localhost -out "$cert" -keyout "$key" 2>"$work/req.log" || fail "$(<"$work/req.log")"
}
