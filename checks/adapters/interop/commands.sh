# shellcheck shell=bash disable=SC2154 # scripts/adapters/interop sets the variables.
# With either of our configurations, the openssl command does all that it did without us.

# logged ARGUMENT...: prints the command, all its output and its status.
logged() {
    local status=0
    echo "\$ openssl $*"
    "${with_provider[@]}" "$openssl" "$@" 2>&1 || status=$?
    echo "status $status"
}

# The keys, the serial numbers and the signatures of Ed25519 are the same in every run.
everyday_commands() {
    local certificate legacy show=(-noout -text -certopt 'no_validity,no_sigdump')
    mkdir --parents demoCA/{private,newcerts}
    cp "$work/authority.key" demoCA/private/cakey.pem
    touch demoCA/index.txt
    echo 01 | tee demoCA/serial >demoCA/crlnumber

    logged req -x509 -key "$work/authority.key" -subj /C=NZ/ST=Otago/O=Test/CN=root -set_serial 1 -out demoCA/cacert.pem
    logged req -new -key "$key" -subj /C=NZ/ST=Otago/O=Test/CN=leaf -out leaf.csr
    # The system's file has the questions, and their default answers.
    printf '\n%.0s' {1..20} | logged req -new -key "$work/authority.key" -text -noout
    logged x509 -req -in leaf.csr -CA demoCA/cacert.pem -CAkey "$work/authority.key" -set_serial 2 -out by-x509.pem
    logged x509 -new -key "$key" -subj /CN=self -set_serial 3 -out new.pem
    logged ca -batch -notext -in leaf.csr -startdate 20200101000000Z -enddate 20900101000000Z -out by-ca.pem |
        sed 's/ ([0-9]* days)$//'
    logged ca -gencrl -out list.pem
    for certificate in demoCA/cacert by-x509 new by-ca; do
        logged x509 -in $certificate.pem "${show[@]}"
    done
    logged verify -CAfile demoCA/cacert.pem by-x509.pem by-ca.pem

    for legacy in '' -legacy; do
        logged pkcs12 $legacy -export -in by-x509.pem -inkey "$key" -passout pass:word -out bundle.p12
        logged pkcs12 $legacy -in bundle.p12 -passin pass:word -info -noout
    done
    echo 'A letter' >letter
    logged cms -sign -in letter -signer by-x509.pem -inkey "$key" -out signed
    logged cms -verify -in signed -CAfile demoCA/cacert.pem
    logged cms -encrypt -aes256 -in letter -recip by-x509.pem -out sealed
    logged cms -decrypt -in sealed -inkey "$key"
    logged genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-384 -aes256 -pass pass:word -out locked.pem
    logged pkey -in locked.pem -passin pass:word -check -noout
    logged genpkey -algorithm X25519 -outform DER -out key.der
    logged pkey -inform DER -in key.der -check -noout
}

# transcript CONFIGURATION
transcript() (
    cd "$(mktemp --directory --tmpdir="$work")" || exit
    # An error's line starts with the thread's address.
    with_configuration "$1" everyday_commands | sed 's/^[0-9A-F]*:error:/error:/; /^Using configuration from/d'
)

# same_commands EXPECTED CONFIGURATION [FILTER]: the filter is a script for sed.
same_commands() {
    diff <(sed "${3:-}" "$1") <(transcript "$2" | sed "${3:-}") || fail "the openssl command differs with $2"
}

# x509_works CONFIGURATION: on 4.0 it does not, if the default section has lines and names no extensions.
x509_works() {
    local log
    log=$(with_configuration "$1" logged x509 -new -key "$key" -subj /CN=self)
    [[ $log == *'status 0' ]] || fail "$log"
}

the_command_does_all_that_it_did() {
    local own shipped=$work/with-path.cnf
    own=$(OPENSSL_CONF=/dev/null "$openssl" version -d | cut --delimiter '"' --fields 2)/openssl.cnf
    OPENSSL_CONF=/dev/null "$openssl" genpkey -algorithm ED25519 -out "$work/authority.key"
    sed "s|^module = |&$release/|" "$crate/openssl.cnf" >"$shipped"

    transcript "$own" >"$work/own"
    grep --quiet 'CA:TRUE' "$work/own" || fail "$own makes no authority: $(<"$work/own")"
    expect "statuses without us" 'status 0' "$(grep --only-matching 'status [0-9]*$' "$work/own" | sort --unique)"
    same_commands "$work/own" "$(install_on "$own" commands)"
    SNTRUP_SYSTEM_CONF=$own same_commands "$work/own" "$shipped"
    # Unless told, it reads the machine's file. Versions differ on when to name an authority's key.
    (unset SNTRUP_SYSTEM_CONF && same_commands "$work/own" "$shipped" "${openssl_prefix:+/Authority Key Identifier/,+1d}")

    (same_commands "$work/own" "$stock" &>/dev/null) && fail "the loss of the system's file went unnoticed"
    echo "$("$openssl" version): $(grep --count '^\$ openssl' "$work/own") commands, with both configurations"
}
