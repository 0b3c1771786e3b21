/* The workspace's decapsulation vectors, through EVP. */

#include <stdlib.h>

#include "harness.h"

static bytes field(const char *line, const char *name) {
    char start[16];
    snprintf(start, sizeof start, "\"%s\": \"", name);
    const char *hex = strstr(line, start);
    CHECK(hex != NULL);
    bytes out = {0};
    for (hex += strlen(start); *hex != '"'; hex += 2) {
        CHECK(out.len < sizeof out.data);
        out.data[out.len++] = OPENSSL_hexchar2int(hex[0]) << 4 | OPENSSL_hexchar2int(hex[1]);
    }
    return out;
}

static void check_set(const char *name) {
    char path[64], *line = NULL;
    snprintf(path, sizeof path, "tests/vectors/%s.jsonl", name);
    FILE *file = fopen(path, "r");
    CHECK(file != NULL);

    int checked = 0;
    for (size_t size = 0; getline(&line, &size, file) > 0;) {
        if (!strstr(line, "\"op\": \"decapsulate\"")) continue;
        bytes sk = field(line, "sk"), ciphertext = field(line, "ct"), expected = field(line, "key");
        bytes secret;
        EVP_PKEY *key = import(name, NULL, &sk);
        CHECK(decapsulate(key, &ciphertext, &secret) && same(&secret, &expected));
        bytes exported = private_bytes(key);
        CHECK(same(&exported, &sk));
        EVP_PKEY_free(key);
        checked++;
    }
    CHECK(checked >= 9);
    free(line);
    fclose(file);
}

void test_vectors(void) {
    load("");
    EACH_GROUP(g) {
        if (g->secret_len == 32) check_set(g->name);
    }
    unload();
}
