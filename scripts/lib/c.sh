# shellcheck shell=bash
# For the checks that run crates/sntrup-ffi/tests/library.c. Source prepare.sh first.

require jq jq

# Prints what that program reads: the vectors, and a key that an earlier release stored.
vectors_for_c() {
    local p part index=0
    for p in 653 761 857 953 1013 1277; do
        jq --raw-output --arg index $index '[$index, .op] + {
            keygen: [.random, .sk], encapsulate: [.pk, .random, .ct, .key], decapsulate: [.sk, .ct, .key]
        }[.op] | join(" ")' "tests/vectors/sntrup$p.jsonl"
        printf '%s decapsulate' $((index++))
        for part in sk ct secret; do
            printf ' %s' "$(od --address-radix=n --output-duplicates --format=x1 "tests/released/files/sntrup$p.$part" | tr -d ' \n')"
        done
        echo
    done
}

# print_added_text COMPILER PREFIX: prints what the static library adds to the guide's example, which
# uses only sntrup761. It must bring no other set, and nothing of Rust's formatting or unwinding.
print_added_text() {
    local with=${work:?}/with without=$work/without carried
    block docs/c.md c 1 >"$with.c"
    "$1" -O2 "$with.c" -I "$2/include" "$2/lib/libsntrup.a" -o "$with"
    "$1" -O2 -x c - -o "$without" <<<'int main(void) { return 0; }'
    carried=$(nm "$with" && strings "$with")
    [[ $carried == *crypto_kem_sntrup761_enc* ]] || fail "the search finds nothing"
    if grep -E 'crypto_kem_sntrup(653|1277)|_Unwind_|index out of bounds|RUST_BACKTRACE' <<<"$carried"; then
        fail "a program for sntrup761 carries these"
    fi
    size "$with" "$without" | awk 'NR == 2 { with = $1 } END { printf "sntrup761 adds %.0f KB of text to a program\n", (with - $1) / 1000 }'
}
