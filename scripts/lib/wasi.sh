# shellcheck shell=bash
# Makes Cargo build for WASI and run the result under Node. Source prepare.sh first.

# shellcheck source=scripts/lib/toolchain.sh
source scripts/lib/toolchain.sh

require node nodejs
export CARGO_BUILD_TARGET=wasm32-wasip1
# Node 20 can crash if its fast calls into WASI collect garbage.
export CARGO_TARGET_WASM32_WASIP1_RUNNER="node --no-warnings --no-turbo-fast-api-calls $PWD/scripts/lib/wasi.mjs"
use_target "$CARGO_BUILD_TARGET"
