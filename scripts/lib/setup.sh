# shellcheck shell=bash disable=SC2034 # The commands use some of the variables.
# Sets the OpenSSL provider up and undoes that, for scripts/packaging/install-openssl and for the Debian
# package's command. Sourcing it reads the command's options. Call `locate` next.

here=$(dirname "${BASH_SOURCE[0]}")
# shellcheck source=scripts/lib/strict.sh
source "$here/strict.sh"

# A configuration may have any bytes, and in another locale grep would drop the lines that it cannot decode.
export LC_ALL=C

usage() { sed --quiet '2,/^$/s/^# \?//p' "$0"; }
absolute() { realpath --canonicalize-missing --no-symlinks -- "$1"; }
refuse() { printf 'cannot use "%s"\n\n%s\n' "$1" "$(usage)" >&2 && exit 2; }

action=install prefix='' activate='' servers_only=''
while (($#)); do
    # A command takes the options that its usage lists.
    [[ $1 == -h || $1 == --help || $(usage) == *"  ${1%%=*} "* ]] || refuse "$1"
    case $1 in
    -h | --help) usage && exit ;;
    --prefix=?*) prefix=$(absolute "${1#*=}") ;;
    --prefix) [[ ${2:--} != -* ]] && prefix=$(absolute "$2") && shift ;;
    --activate) activate=yes ;;
    --servers-only) servers_only=yes ;;
    --uninstall | --disable) action=${1#--} ;;
    *) false ;;
    esac || refuse "$1"
    shift
done
system=${OPENSSL_CONF:+$(absolute "$OPENSSL_CONF")}
OPENSSL_PREFIX=${OPENSSL_PREFIX:+$(absolute "$OPENSSL_PREFIX")}
unset OPENSSL_CONF OPENSSL_MODULES

# shellcheck source=scripts/lib/servers.sh
source "$here/servers.sh"
# shellcheck source=scripts/lib/additions.sh
source "$here/additions.sh"

# about FLAG DELIMITER: a word from `openssl version`, which must answer even if the configuration is broken.
about() { OPENSSL_CONF=/dev/null "$openssl" version "$1" | cut --delimiter "$2" --fields 2; }

command -v "$openssl" >/dev/null || fail "this needs the command $openssl"
version=$(about -v ' ')
is_at_least 3.0 "$version" || fail "this needs OpenSSL 3.0 or later, and found $version"

# at PATH COMMAND...: runs the command, which changes PATH, with sudo if it must.
at() {
    local existing=$1
    until [[ -e $existing ]]; do existing=$(dirname "$existing"); done
    if [[ -w $existing ]]; then "${@:2}"; else sudo "${@:2}"; fi
}

is_active() { grep --quiet --no-messages "${our_line[@]}" "$system"; }

# locate MODULES_DIRECTORY CONFIGURATIONS_DIRECTORY USUAL_CONFIGURATION: says where our files go, and finds the system's.
locate() {
    module=$1/sntrup.so directory=$2/sntrup
    # What OPENSSL_CONF is to name. It includes the system's file, and then our additions.
    whole=$directory/openssl.cnf
    include=".include $(quoted "$directory/additions.cnf")"
    our_line=(--text --line-regexp --fixed-strings --regexp="$include" --regexp="$include"$'\r')

    previous=''
    [[ ! -e $whole ]] || previous=$(sed --quiet 's/^# Builds on //p' "$whole")
    # A second run may find the first one's file in OPENSSL_CONF.
    [[ -n $previous && ($system == "$whole" || $action != install) ]] && system=$previous
    [[ -z $system || -f $system || $action != install ]] || fail "OPENSSL_CONF names $system, which is not a file"
    system=${system:-$3}

    # The system's configuration as it is without us.
    base=$work/base.cnf
    : >"$base"
    [[ ! -e $system ]] || grep --invert-match "${our_line[@]}" "$system" >"$base" || [[ $? == 1 ]]
}

check_the_system() {
    local report
    if [[ -n $previous && ! $previous -ef $system ]] && system=$previous is_active; then
        fail "$previous includes our lines, which would no longer fit it. Build on that file, or --uninstall first."
    fi
    [[ $(head --bytes 3 "$base") != $'\xEF\xBB\xBF' ]] ||
        fail "$system starts with a byte-order mark, which OpenSSL refuses in a file that another includes"
    report=$(as_read text 2>&1) || fail "OpenSSL cannot read $system: $report"
    if setting "$(setting "$(setting default openssl_conf)" providers)" sntrup >/dev/null; then
        fail "$system already has sntrup. Remove it there, or unset OPENSSL_CONF."
    fi
}

# provider_section MODULE
provider_section() {
    printf '%s\n' '[sntrup_provider]' "module = $(quoted "$1")" 'activate = 1'
}

# configure MODULE TEMPLATE: tries the module where it is now, and writes our files in `work`. The template lists the settings.
configure() {
    make_certificates
    provider_section "$1" >"$work/provider.cnf"
    additions openssl_conf openssl_client "$version" >"$work/for-openssl.cnf" ||
        fail "$hybrid cannot be added to $system without changing what it allows. It needs TLS 1.3," \
            "ECDSA or RSA signatures, a SECLEVEL of 3 or less, and no FIPS mode. Nothing was installed."
    if ! additions_for_node >"$work/for-node.cnf"; then
        echo "Node is left as it is: sntrup could not be added to its settings in $system" >&2
        : >"$work/for-node.cnf"
    fi
    stop_servers

    cat >"$work/additions.cnf" <<END
# Adds sntrup to $system, on OpenSSL $version.
# ${0##*/} writes this file. Run it again${servers_only:+ with --servers-only} after an upgrade of OpenSSL.

$(provider_section "$module")
.include $(quoted "$directory/settings.cnf")

$(cat "$work"/for-{openssl,node}.cnf)
$(additions_for_x509)

# A line that is added to the end of the system's file stays in its last section.
$(echo '[default]' | cat - "$base" | grep --text --only-matching '^[[:space:]]*\[[^]]*\]' | tail --lines 1)
END
    printf '%s\n' "# Builds on $system" ".include $(quoted "$system")" "$include" >"$work/openssl.cnf"
    printf '%s\n' "# The provider's settings, at their defaults. Installing again keeps this file." \
        "$(grep '^#[a-z]' "$2")" >"$work/settings.cnf"
}

# Installs those files, once the module is in place.
finish() {
    at "$directory" install -D --mode=644 --target-directory="$directory" "$work"/{openssl,additions}.cnf
    [[ -e $directory/settings.cnf ]] || at "$directory" install --mode=644 "$work/settings.cnf" "$directory"
    echo "Installed $module and $whole"

    start_server "$whole"
    # A client that is left with its old share has to be told.
    observe openssl_client "$whole" ${servers_only:+-groups "$hybrid"}
    stop_servers
    [[ $chosen == "$hybrid" ]] || fail "a handshake with $whole did not use $hybrid: $(tail "$work/client.log")"

    if [[ -n $activate ]] && ! is_active; then
        # The file may lack a last newline.
        { [[ -z $(tail --bytes 1 "$system" 2>/dev/null) ]] || echo && echo "$include"; } |
            at "$system" tee --append "$system" >/dev/null
    fi
    if is_active; then
        echo "$system includes it, so programs get it when they next start."
    else
        printf 'To give it to a program: export OPENSSL_CONF=%q\n' "$whole"
    fi
    if [[ -z $servers_only ]] && ! is_at_least 3.5 "$version"; then
        echo "OpenSSL $version sends one key share, so its clients now need a second round trip with" \
            "servers that lack sntrup. --servers-only avoids that."
    fi
    is_at_least 3.0.13 "$version" ||
        echo "This configuration would take ML-KEM from OpenSSL 3.5 or later. Give it to no such program."
    is_at_least 3.0.4 "$version" ||
        echo "Unless its vendor has mended this OpenSSL, a server limited to TLS 1.2 fails with clients that have sntrup."
    echo "A handshake on loopback used $chosen"
}

deactivate() {
    is_active || return 0
    # In place and never empty, so that a full disk cannot lose it.
    at "$system" dd if="$base" of="$system" conv=notrunc status=none
    at "$system" truncate --reference="$base" "$system"
}

# A program whose OPENSSL_CONF names a missing file would lose the system's policy too, so that file stays.
disable() {
    deactivate
    [[ -e $directory/additions.cnf ]] || return 0
    echo "# sntrup is turned off." >"$work/additions.cnf"
    at "$directory" install --mode=644 "$work/additions.cnf" "$directory"
    echo "Turned the provider off. Its settings stay in $directory"
}

unconfigure() {
    deactivate
    at "$directory" rm --force "$directory"/{openssl,additions,settings}.cnf
    [[ ! -d $directory ]] || at "$(dirname "$directory")" rmdir --ignore-fail-on-non-empty "$directory"
    echo "Removed the provider's configuration. Unset OPENSSL_CONF wherever it names $whole," \
        "or those programs lose the system's policy."
}
