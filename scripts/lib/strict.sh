# shellcheck shell=bash
# Stops a script at its first error.

set -euo pipefail
shopt -s inherit_errexit

fail() {
    echo "FAILED: $*" >&2
    exit 1
}
