# shellcheck shell=bash
# For the checks that run crates/sntrup-ffi/tests/library.c. Source prepare.sh first.

require jq jq

# Prints what that program reads.
vectors_for_c() {
    local p index=0
    for p in 653 761 857 953 1013 1277; do
        jq --raw-output --arg index $((index++)) '[$index, .op] + {
            keygen: [.random, .sk], encapsulate: [.pk, .random, .ct, .key], decapsulate: [.sk, .ct, .key]
        }[.op] | join(" ")' "tests/vectors/sntrup$p.jsonl"
    done
}
