# shellcheck shell=bash
# Makes Cargo build for AArch64 Linux and run the result under qemu. Source prepare.sh first.

# shellcheck source=scripts/lib/toolchain.sh
source scripts/lib/toolchain.sh

require aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross
require qemu-aarch64 qemu-user

export CARGO_BUILD_TARGET=aarch64-unknown-linux-gnu
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
# The second is for tests that run themselves again.
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64 SNTRUP_RUNNER=qemu-aarch64
# The plainest CPU shows that nothing past Armv8.0 is needed.
export QEMU_CPU=cortex-a53 QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
export OBJDUMP=aarch64-linux-gnu-objdump
use_target "$CARGO_BUILD_TARGET"

# Unpacks Debian's Valgrind for Arm under the target directory, with a C library that has the
# symbols that it needs. The system's list of architectures stays as it is.
use_arm_valgrind() {
    local root=${target_dir:?}/debian-arm64 package
    export QEMU_LD_PREFIX=$root VALGRIND_LIB=$root/usr/libexec/valgrind VALGRIND_LAUNCHER=$root/usr/bin/valgrind
    [[ -x $VALGRIND_LIB/memcheck-arm64-linux ]] && return

    local apt=(env --chdir "$root" apt-get --quiet=2 -o APT::Architecture=arm64 -o APT::Architectures=arm64
        -o Dir::State::Lists="$root/lists" -o Dir::State::status=/dev/null -o Dir::Cache="$root")
    mkdir -p "$root/lists/partial"
    "${apt[@]}" update
    "${apt[@]}" download libc6 libc6-dbg libgcc-s1 valgrind
    for package in "$root"/*.deb; do
        dpkg-deb --extract "$package" "$root"
    done
}
