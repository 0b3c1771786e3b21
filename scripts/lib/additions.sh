# shellcheck shell=bash
# Works out the lines that add sntrup to a configuration of OpenSSL and change nothing else.
#
# OpenSSL reads the configuration for us, and each proposal is tried on a real client: its
# ClientHello must be the one that it sent before, but for our group.
#
# Source servers.sh first, call `make_certificates`, and set `base` to the configuration. If
# `servers_only` is set, a client that can send only one share keeps its old one.

hybrid=x25519_sntrup761 hybrid_code=65137
defaults_before_3_5=X25519:P-256:X448:P-521:P-384:ffdhe2048:ffdhe3072:ffdhe4096:ffdhe6144:ffdhe8192

# quoted TEXT: as a value in a configuration.
quoted() {
    local text=${1//\\/\\\\}
    printf '"%s"' "${text//\"/\\\"}"
}

# as_read TEXT: prints it as OpenSSL reads it after `base`. asn1parse is the command that can.
as_read() {
    local parsed
    printf '%s\n' ".include $(quoted "${base:?}")" "default::asn1 = UTF8:$1" >"${work:?}/query.cnf"
    parsed=$(OPENSSL_CONF=/dev/null "${openssl:?}" asn1parse -genconf "$work/query.cnf") || return
    echo "${parsed#*UTF8STRING*:}"
}

# setting SECTION KEY: prints its value in `base`, if it has one.
setting() {
    as_read "\${$1::$2}" 2>/dev/null
}

# is_at_least MINIMUM VERSION
is_at_least() {
    printf '%s\n' "$1" "$2" | sort --version-sort --check=quiet
}

# A system may allow only one kind of signature.
make_certificates() {
    make_certificate
    OPENSSL_CONF=/dev/null "$openssl" req -x509 -newkey rsa:3072 -noenc -days 1 -subj /CN=localhost \
        -out "$work/rsa.pem" -keyout "$work/rsa.key" 2>"$work/req.log" || fail "$(<"$work/req.log")"
}

# start_server CONFIGURATION: it takes the place of the last, and sets `port`.
start_server() {
    stop_servers
    start s_server 'ACCEPT 127.0.0.1:\K\d+' "${bounded[@]:?}" OPENSSL_CONF="$1" "$openssl" s_server -www \
        -accept 127.0.0.1:0 -cert "${cert:?}" -key "${key:?}" -dcert "$work/rsa.pem" -dkey "$work/rsa.key"
    port=${found:?}
}

# These two get the server's page, and print it after a trace of the handshake.
openssl_client() {
    printf 'GET / HTTP/1.0\r\n\r\n' |
        timeout 20 "$openssl" s_client -quiet -trace -connect "127.0.0.1:${port:?}" "$@"
}

node_client() {
    timeout 20 node --eval '
        const options = { host: "127.0.0.1", port: process.argv[1], rejectUnauthorized: false, enableTrace: true };
        const socket = require("tls").connect(options, () => socket.write("GET / HTTP/1.0\r\n\r\n"));
        socket.pipe(process.stdout);' "$port"
}

# observe CLIENT CONFIGURATION [FLAG...]: makes a handshake. Of the first ClientHello, `listed` and `shared` get
# the code points, each before a space, `names` the names of the first, and `rest` all else that is
# not random. `chosen` gets the name of the server's group.
observe() {
    local hello codes last i
    OPENSSL_CONF=$2 "$1" "${@:3}" &>"$work/client.log" || true
    hello=$(sed --quiet '/ClientHello, Length/,/^$/{p;/^$/q}' "$work/client.log")
    listed=$(awk -F '[()]' '/extension_type=/ { on = /supported_groups/; next } on { printf "%s ", $(NF - 1) }' <<<"$hello")
    shared=$(awk -F '[()]' '/NamedGroup:/ { printf "%s ", $(NF - 1) }' <<<"$hello")
    rest=$(awk '/extension_type=/ { off = /supported_groups|key_share|padding/ }
        !off && !/[Ll]ength|gmt_unix_time|random_bytes|session_id/' <<<"$hello")

    IFS=: read -ra names <<<"$(sed --quiet 's/^Supported groups: //p' "$work/client.log")"
    read -ra codes <<<"$listed"
    last=$(awk -F '[()]' '/NamedGroup:/ { last = $(NF - 1) } END { print last }' "$work/client.log")
    chosen=''
    for i in "${!names[@]}"; do
        [[ ${codes[i]} != "$last" ]] || chosen=${names[i]}
    done
}

with_hybrid() {
    [[ -n ${servers_only:-} ]] && echo "$1:$hybrid" || echo "$hybrid:$1"
}

# unless_the_system_says LIST: lines after which ${Groups} is the system's list as it is when a program
# starts, or LIST if it has none. A look-up that finds nothing in `tls_section` falls back on the default one.
unless_the_system_says() {
    printf '%s\n' "default::Curves = $1" "default::Groups = \${$tls_section::Curves}"
}

# for_any_version LIST [fixed]: lines that give versions before 3.5 our group, and the system's or else LIST.
# Later ones also get ML-KEM, so that an upgrade does not leave it out.
# crates/sntrup-openssl/openssl.cnf explains them.
for_any_version() {
    local list first later lead groups="\${Groups}"
    list=$(with_hybrid "$1")
    first=${list%%:*} later="*${1%%:*}:$list"
    [[ $1 == "$defaults_before_3_5" ]] && later="DEFAULT:$list:?-ffdhe4096:?-ffdhe6144:?-ffdhe8192"
    lead="$first:$first:?-$first:?*$hybrid/?*X25519MLKEM768/"
    if [[ ${2:-} ]]; then
        printf '%s\n' "sntrup.Curves = $list" "sntrup.Groups = $lead$later"
        return
    fi
    unless_the_system_says "$1"
    echo "sntrup.Curves = $(with_hybrid "$groups")"
    unless_the_system_says "?none/$later"
    echo "sntrup.Groups = $lead?*none:$groups:$hybrid"
}

# Prints the last observation's groups as OpenSSL 3.5 writes them, with a star for each share and a
# slash before each rank. Ranks do not show in a ClientHello: a server's retry for a group that it
# prefers gives them away.
ranked_groups() {
    local all=("${names[@]}") shares=" $shared" codes i separator previous='' list=''
    read -ra codes <<<"$listed"
    for i in "${!all[@]}"; do
        separator=:
        observe openssl_client "$work/server.cnf" -groups "${all[i]}"
        # Some groups are for TLS 1.2 alone.
        if [[ -n $chosen ]]; then
            [[ -z $previous ]] || observe openssl_client "$work/server.cnf" -groups "$previous:*${all[i]}"
            [[ $chosen == "${all[i]}" ]] || separator=' / '
            previous=${all[i]}
        fi
        [[ $shares == *" ${codes[i]} "* ]] && separator+='*'
        list+=$separator${all[i]}
    done
    echo "${list#:}"
}

# propose CLIENT VERSION: sets `proposals`, best first, from the last observation. Those that follow the
# system's list come before those that fix it.
propose() {
    local list proposal
    proposals=()
    # One machine may have Node in several versions.
    if [[ $1 == node_client ]] || ! is_at_least 3.5 "$2"; then
        proposals+=("$(for_any_version $defaults_before_3_5)")
    fi
    if is_at_least 3.5 "$2"; then
        list=$(ranked_groups)
        # DEFAULT has the groups that a later version may add.
        for proposal in "$list / DEFAULT" "$list"; do
            proposals+=("$(unless_the_system_says "$proposal")"$'\n'"sntrup.Groups = *$hybrid / "{,'?*none:'}"\${Groups}")
        done
        proposals+=("sntrup.Groups = *$hybrid / $list"{' / DEFAULT',})
    else
        list=$(IFS=: && echo "${names[*]}")
        proposals+=("$(for_any_version "$list")" "$(for_any_version "$list" fixed)")
    fi
    # These versions would put the line that they drop on the error queue.
    is_at_least 3.0.13 "$2" || proposals=("${proposals[@]%$'\n'sntrup.Groups*}")
}

# section PARENT KEY NAME USUAL: prints the line that makes KEY name a section, if `base` has none. Sets
# `name` to that section. The USUAL name is taken if it is free, so that a policy which the system's file
# gets later joins ours, and is not hidden by it.
section() {
    name=$(setting "$1" "$2") && return
    name=$3
    [[ -z $4 ]] || grep --quiet --extended-regexp "^[^#]*\b$4\b" "$base" || name=$4
    echo "$1::$2 = $name"
}

# scaffold KEY: prints the lines that load the provider for the programs that read KEY, and then
# opens the section of their TLS settings, and sets `tls_section` to it.
scaffold() {
    local init providers name usual=''
    [[ $1 != openssl_conf ]] || usual=yes
    section default "$1" "sntrup_$1" "${usual:+openssl_init}"
    init=$name
    section "$init" providers "sntrup_$1_providers" "${usual:+provider_sect}"
    providers=$name
    echo "$providers::sntrup = sntrup_provider"
    # Activating any provider ends the fallback to the default one. A FIPS set-up makes its own choice.
    if ! setting "$providers" fips >/dev/null; then
        section "$providers" default sntrup_default_provider "${usual:+default_sect}"
        echo "$name::activate = 1"
    fi
    section "$init" ssl_conf "sntrup_$1_ssl" "${usual:+ssl_sect}"
    section "$name" system_default "sntrup_$1_tls" "${usual:+system_default_sect}"
    tls_section=$name
    echo "[$name]"
}

# `openssl x509` on 4.0 takes every line of the default section for an extension, unless that names
# another section. Our lines would then stop it.
additions_for_x509() {
    setting default extensions >/dev/null || printf '%s\n' 'default::extensions = sntrup_none' '[sntrup_none]'
}

# additions KEY CLIENT VERSION: prints all the lines for the programs that read KEY, or fails if no
# proposal leaves CLIENT as it was. The provider's own section must be in provider.cnf.
additions() {
    local proposal before
    scaffold "$1" >"$work/scaffold.cnf"
    # A server with the settings of those programs.
    printf '%s\n' ".include $(quoted "$base")" "default::openssl_conf = \$$1" >"$work/server.cnf"
    setting default "$1" >/dev/null || : >"$work/server.cnf"
    start_server "$work/server.cnf"
    observe "$2" "$base"
    [[ -n $chosen ]] || return
    before=("$listed" "$shared" "$rest")
    propose "$2" "$3"

    for proposal in "${proposals[@]}"; do
        printf '%s\n' ".include $(quoted "$base")" "$(cat "$work"/{provider,scaffold}.cnf)" "$proposal" >"$work/trial.cnf"
        observe "$2" "$work/trial.cnf"
        [[ $listed == *$hybrid_code* && ${listed/$hybrid_code /} == "${before[0]}" && $rest == "${before[2]}" ]] || continue
        if [[ -n ${servers_only:-} ]] || is_at_least 3.5 "$3"; then
            [[ ${shared/$hybrid_code /} == "${before[1]}" ]] || continue
        fi
        printf '%s\n' "$(<"$work/scaffold.cnf")" "$proposal"
        return
    done
    return 1
}

# The same for Node, which has its own OpenSSL and reads its own key.
additions_for_node() {
    if command -v node >/dev/null; then
        additions nodejs_conf node_client "$(OPENSSL_CONF=/dev/null node --print process.versions.openssl)"
    elif ! setting default nodejs_conf >/dev/null; then
        scaffold nodejs_conf
        for_any_version $defaults_before_3_5
    else
        return 1
    fi
}
