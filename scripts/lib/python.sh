# shellcheck shell=bash
# Python's virtual environments. Source prepare.sh first.

require python3 python3
python3 -c 'import ensurepip' 2>/dev/null || require /usr/share/doc/python3-venv python3-venv
export PIP_DISABLE_PIP_VERSION_CHECK=1 PYTHONDONTWRITEBYTECODE=1

# environment NAME REQUIREMENT...: makes one under the target directory, and prints the folder of its programs.
environment() {
    local prefix=${target_dir:?}/python/$1
    [[ -x $prefix/bin/pip ]] || python3 -m venv --clear "$prefix"
    "$prefix/bin/pip" install --quiet "${@:2}" >&2
    echo "$prefix/bin"
}
