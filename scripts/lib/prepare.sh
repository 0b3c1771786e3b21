# shellcheck shell=bash
# What all the scripts share. They source it, and it moves to the top of the repository.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
# shellcheck source=scripts/lib/strict.sh
source scripts/lib/strict.sh
target_dir=$(realpath --canonicalize-missing "${CARGO_TARGET_DIR:-target}")

# Cargo's arguments for the C library as it is installed.
# shellcheck disable=SC2034 # Only some scripts use it.
c_library=(--locked --profile c --package sntrup-ffi --features standalone)

# step COMMAND...: runs the command under a heading with the time so far.
step() {
    printf '\n[%d:%02d] %s\n' $((SECONDS / 60)) $((SECONDS % 60)) "$*"
    "$@"
}

# Installers take turns, since checks may run side by side.
in_turn=(flock "$PWD/scripts/lib/prepare.sh")

# may_install WHAT: fails unless this is CI, or the user has asked for packages to be installed.
may_install() {
    [[ ${CI:-} || ${SNTRUP_INSTALL:-} ]] ||
        fail "this needs $*. Install that, or run again with SNTRUP_INSTALL=1 to have it installed."
}

apt_get() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get --quiet=2)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${in_turn[@]}" "${apt[@]}" "$@"
}

# require COMMAND PACKAGE...: needs Debian's packages if COMMAND, or the file it names, is missing.
require() {
    [[ $1 == /* && -e $1 ]] || command -v "$1" >/dev/null && return
    may_install "$1, which Debian has in: ${*:2}"
    apt_get update
    apt_get install --yes --no-install-recommends "${@:2}"
}

# unpack COMMAND PACKAGE: puts a server on the PATH. Installing its package would start a daemon.
unpack() {
    local root=$target_dir/unpacked
    PATH=$PATH:/usr/sbin:$root/usr/sbin:$root/usr/bin
    command -v "$1" >/dev/null && return
    mkdir --parents "$root"
    local download=(env --chdir "$root" apt-get --quiet=2 download "$2")
    "${download[@]}" 2>/dev/null || { may_install "fresh package lists, from apt-get update" && apt_get update && "${download[@]}"; }
    dpkg-deb --extract "$root/$2"_*.deb "$root"
}

# require_from_conda COMMAND PACKAGE: if it is missing, puts it under the target directory and on the PATH.
require_from_conda() {
    command -v "$1" >/dev/null || PATH=$PATH:$(conda_forge "$2" "$2")/bin
}

# conda_forge NAME PACKAGE...: installs the packages in a prefix of that name, and prints its path.
conda_forge() {
    local prefix=$target_dir/conda/$1 action=create
    command -v micromamba >/dev/null || fail "this needs micromamba, to install ${*:2}"
    [[ -d $prefix/conda-meta ]] && action=install
    "${in_turn[@]}" micromamba "$action" --quiet --yes --prefix "$prefix" --channel conda-forge "${@:2}" >&2 || return
    echo "$prefix"
}

# Whether this CPU has all that the AVX-512 back end needs.
has_avx512() {
    local feature
    for feature in avx512{f,bw,dq,vl,vbmi,_vbmi2,_vnni}; do
        grep --quiet --word-regexp "$feature" /proc/cpuinfo || return
    done
}

# build_beside_tests CARGO_ARGUMENT...: builds those targets in the dev profile. Naming the workspace
# and an example picks the features that its tests have, and so reuses their build.
build_beside_tests() {
    cargo build --quiet --locked --workspace --example handshake "$@"
}

# test_program NAME CARGO_ARGUMENT...: builds that integration test, and prints its path.
test_program() {
    require jq jq >&2
    cargo test --quiet --locked "${@:2}" --test "$1" --no-run --message-format json |
        jq --raw-output --arg name "$1" 'select(.target.name == $name).executable // empty'
}

# build_checks LEVEL: builds checks/safety at that opt-level, or for `lto` at 3 with fat LTO, and prints
# the directory that has it. The flag adds one call at each point that declassifies or guards, and
# changes nothing else.
build_checks() {
    local target=$target_dir/checks-$1 setting=OPT_LEVEL=$1
    [[ $1 == lto ]] && setting=LTO=fat
    env "CARGO_PROFILE_RELEASE_$setting" RUSTFLAGS='--cfg sntrup_valgrind' \
        cargo build --quiet --release --locked --package sntrup-checks --features every-kernel --bin safety \
        --target-dir "$target" || return
    echo "$target/${CARGO_BUILD_TARGET:+$CARGO_BUILD_TARGET/}release"
}

# divisions FILE PATTERN [--mangled]: prints the functions that match PATTERN and divide, in x86 or Arm code.
# OBJDUMP names the disassembler for another machine's code.
divisions() {
    local options=(--disassemble --reloc --no-show-raw-insn)
    [[ ${3:-} == --mangled ]] || options+=(--demangle)
    "${OBJDUMP:-objdump}" "${options[@]}" "$1" 2>/dev/null | awk -v pattern="$2" '
        /^[0-9a-f]+ <.*>:$/ { name = substr($0, index($0, "<")); sub(/\.llvm\.[0-9]+/, "", name); ours = name ~ pattern; seen += ours }
        ours && /\t[isuv]?div|__aeabi_u?[il]div|__u?(div|mod)+[sdt]i[34]/ { print name }
        END { if (!seen) print "no function matches " pattern }' | sort --unique
}

# block FILE LANGUAGE N: prints the Nth block of code in that language in a Markdown file.
block() {
    awk -v fence='```'"$2" -v n="$3" '
        /^```/ { inside = $0 == fence && ++seen == n; next }
        inside
        END { exit seen < n }' "$1" || fail "$1 has no $2 block number $3"
}
