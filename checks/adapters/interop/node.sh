# shellcheck shell=bash disable=SC2154 # scripts/adapters/interop sets the variables.
# Node, which has an OpenSSL of its own and reads its own section of a configuration.

# node_gets NODE: prints the page at the last `port`.
node_gets() {
    "${with_provider[@]}" NODE_EXTRA_CA_CERTS="$cert" "$1" --eval \
        'require("https").get(process.argv[1], page => page.pipe(process.stdout))' "https://127.0.0.1:$port/"
}

start_node() {
    start node 'port \K\d+' "${with_provider[@]}" "$1" --eval '
        const [cert, key] = process.argv.slice(1).map(path => require("fs").readFileSync(path));
        const server = require("https").createServer({ cert, key }, (_, page) => page.end("page"));
        server.listen(0, "127.0.0.1", () => console.log("port " + server.address().port));' "$cert" "$key"
    port=$found
}

# node_outcomes NODE: what it agrees on with rustls in both roles, with our group and without.
node_outcomes() {
    local groups
    for groups in '' X25519MLKEM768,X25519; do
        start_example https_server --cert "$cert" --key "$key" ${groups:+--groups "$groups"}
        node_gets "$1"
        start_node "$1"
        { timeout 20 "$examples/https_client" --ca "$cert" ${groups:+--groups "$groups"} \
            "https://127.0.0.1:$port/" >/dev/null; } 2>&1
    done >"$work/outcomes"
    stop_servers
    awk '{ print $NF }' "$work/outcomes" | xargs
}

# node_in_both_roles NODE: the installer sees the Node on the PATH, which may be another.
node_in_both_roles() {
    local before ours
    before=$(with_configuration "$stock" node_outcomes "$1")
    for ours in "$crate/openssl.cnf" "$(install_on "$stock" node)"; do
        expect "$1 with $ours" "x25519_sntrup761 x25519_sntrup761 ${before#* * }" \
            "$(with_configuration "$ours" node_outcomes "$1")"
    done
    echo "Node $("$1" --version): the hybrid in both roles, and with other peers still ${before##* }"
}
