# shellcheck shell=bash disable=SC2154 # servers.sh sets the variables.
# Debian's ssh and sshd on loopback, with keys of their own in `work`. Source servers.sh first.

require openssl openssl
require ssh openssh-client
libraries=/usr/lib/$(cc -print-multiarch)
nss_wrapper=$libraries/libnss_wrapper.so
require "$nss_wrapper" libnss-wrapper
require "$libraries/libwrap.so.0" libwrap0
unpack sshd openssh-server
ssh -V
home=$work/home
for name in host user; do ssh-keygen -q -t ed25519 -N '' -C '' -f "$work/$name"; done

# run_ssh ARGUMENT...: with no file of the user's or the system's.
run_ssh() {
    "${bounded[@]}" ssh -F none -o BatchMode=yes -o IdentitiesOnly=yes -o IdentityAgent=none -i "$work/user" \
        -o GlobalKnownHostsFile=/dev/null -p "$port" "$@"
}

# Sets `port` to one that is free. sshd cannot pick its own.
pick_port() {
    start picker 'ACCEPT 127.0.0.1:\K\d+' "${bounded[@]}" openssl s_server -nocert -www -accept 127.0.0.1:0
    port=$found
    kill $!
    wait $! || true
}

# start_unprivileged NAME PATTERN PROGRAM ARGUMENT...: starts an SSH server in `home`. It then needs no
# account or directory from the system, and nss_wrapper makes up the one user that it can log in.
start_unprivileged() {
    local id=$EUID as_user=()
    ((id != 0)) || id=65534 as_user=(setpriv --reuid "$id" --regid "$id" --clear-groups)
    mkdir -p "$home/.ssh"
    cp "$3" "$work/host" "$home"
    cp "$work/user.pub" "$home/.ssh/authorized_keys"
    echo "tester:*:$id:$id::$home:/bin/sh" >"$home/passwd"
    echo "tester:*:$id:" >"$home/group"
    chown -R "$id" "$home"
    chmod go+x "$work"
    start "$1" "$2" "${bounded[@]}" "${as_user[@]}" env LD_PRELOAD="$nss_wrapper" NSS_WRAPPER_PASSWD="$home/passwd" \
        NSS_WRAPPER_GROUP="$home/group" "$home/${3##*/}" "${@:4}"
}

# start_sshd METHODS: starts the first sshd on the PATH, and sets `port`. With an empty list it has its defaults.
start_sshd() {
    pick_port
    start_unprivileged sshd 'Server listening' "$(command -v sshd)" -D -e -f /dev/null -h "$home/host" \
        -o "ListenAddress=127.0.0.1:$port" ${1:+-o "KexAlgorithms=$1"} -o PidFile=none -o StrictModes=no \
        -o PasswordAuthentication=no
}
