#!/usr/bin/env bash
# The life of the provider's Debian package. scripts/adapters/debian runs this inside a scratch root.

[[ -e /checks/scratch-root ]] || { echo "this changes the system that it runs on" >&2 && exit 2; }
cd /checks || exit
# shellcheck source=scripts/lib/strict.sh
source strict.sh
# shellcheck source=scripts/lib/servers.sh
source servers.sh

package=openssl-provider-sntrup system=/etc/ssl/openssl.cnf ours=/usr/lib/ssl/sntrup
export DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8
sudo() { "$@"; }
apt() { apt-get --quiet=2 --yes --no-install-recommends "$@" >"$work/apt.log" 2>&1 || fail "$(<"$work/apt.log")"; }

# fetches GROUP [OPTION...]: whether curl gets a page from a server that has only that group.
fetches() {
    local status=0
    start server 'ACCEPT 127.0.0.1:\K\d+' "${bounded[@]}" openssl s_server -www -accept 127.0.0.1:0 \
        -cert "$cert" -key "$key" -groups "$1" "${@:2}"
    curl --silent --noproxy '*' --max-time 20 --cacert "$cert" "https://127.0.0.1:$found/" >/dev/null || status=$?
    stop_servers
    return $status
}

is_on() { fetches x25519_sntrup761 -provider default -provider sntrup; }

names_no_module() {
    expect "providers" default "$(openssl list -providers 2>&1 | grep --only-matching --perl-regexp '^ {0,2}\K\S.*' | sed 1d | xargs)"
    if grep --recursive --no-messages 'sntrup\.so' /etc/ssl $ours; then fail "a configuration names the module"; fi
    fetches X25519 || fail "TLS is broken"
}

if command -v cargo; then fail "this system has Rust"; fi

echo "installing changes no configuration"
eval "$(head --lines 1 recipe)"
make_certificate
cp $system stock.cnf
if is_on; then fail "the provider is on unasked"; fi

echo "one command turns it on, and one undoes that"
eval "$(tail --lines 1 recipe)"
is_on || fail "curl did not use sntrup"
sntrup-openssl-setup --uninstall
cmp $system stock.cnf
[[ ! -e $ours ]] || fail "the command left files"
sntrup-openssl-setup --prefix /opt 2>/dev/null && fail "it wrote a configuration that a removal cannot find"

echo "an upgrade keeps it on, with its settings"
printf '%s\n' '[openssl_init]' 'ssl_conf = ssl_sect' '[ssl_sect]' 'system_default = system_default_sect' \
    '[system_default_sect]' $'MinProtocol = TLSv1.3 # In Latin-1: \xe4' | tee --append $system >>stock.cnf
sntrup-openssl-setup --activate
echo 'pooling = off' >>$ours/settings.cnf
apt install ./next.deb
[[ $(dpkg-query --show $package) == *+next ]] || fail "no upgrade"
is_on || fail "the upgrade turned it off"

echo "a run for another file does not take it from the system"
cp stock.cnf other.cnf
[[ $(OPENSSL_CONF=other.cnf sntrup-openssl-setup 2>&1) == *'would no longer fit'* ]] || fail "it went ahead"

echo "a removal leaves the system's policy, also where OPENSSL_CONF names our file"
OPENSSL_CONF=$ours/openssl.cnf apt remove $package
cmp $system stock.cnf
names_no_module
OPENSSL_CONF=$ours/openssl.cnf names_no_module
OPENSSL_CONF=/dev/null fetches P-256 -max_protocol TLSv1.2 || fail "TLS 1.2 does not work without the policy"
if OPENSSL_CONF=$ours/openssl.cnf fetches P-256 -max_protocol TLSv1.2; then fail "the policy was lost"; fi

echo "the settings outlive it"
apt install ./next.deb
sntrup-openssl-setup --activate
grep --quiet '^pooling = off' $ours/settings.cnf || fail "the settings were lost"
is_on || fail "it did not come back"
sntrup-openssl-setup --disable

echo "it stays while the administrator's own lines load it"
OPENSSL_CONF=other.cnf sntrup-openssl-setup
for section in '[openssl_init]' $'default::nodejs_conf = node\n[node]'; do
    printf '%s\n' "$section" 'providers = own' '[own]' 'default = on' 'sntrup = on' '[on]' 'activate = 1' >>$system
    [[ $(dpkg --remove $package 2>&1) == *'Remove those first'* ]] || fail "it was removed"
    openssl list -providers -provider sntrup >/dev/null
    cp stock.cnf $system
done

echo "a purge leaves nothing"
sntrup-openssl-setup --activate
apt purge $package
cmp $system stock.cnf
names_no_module
expect "files left" '' "$(find /etc /usr -name '*sntrup*')"
