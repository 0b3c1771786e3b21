/* A key or a workspace that cannot be allocated gives an error, and the next call works. */

#include <errno.h>
#include <malloc.h>

#include "harness.h"

/* Only keys and workspaces are aligned enough to come here. Negative means no limit. */
static atomic_int grants_left = -1;

int posix_memalign(void **block, size_t alignment, size_t size) {
    if (grants_left == 0) return ENOMEM;
    if (grants_left > 0) grants_left--;
    return (*block = memalign(alignment, size)) ? 0 : ENOMEM;
}

void test_memory(void) {
    load("max_batch = 1");
    EACH_GROUP(g) {
        EVP_PKEY *key = generate(g->name);
        bytes sk = private_bytes(key), ciphertext, secret;
        CHECK(encapsulate(key, &ciphertext, &secret));

        /* These need a key, and then a workspace. */
        for (int grants = 0; grants < 2; grants++) {
            grants_left = grants;
            CHECK(!generate(g->name) && raised("out of memory", "key"));
            grants_left = grants;
            CHECK(!import(g->name, NULL, &sk) && raised("out of memory", "workspace"));
        }
        CHECK(!decapsulate(key, &ciphertext, &secret) && raised("out of memory", "workspace"));
        CHECK(!encapsulate(key, &ciphertext, &secret) && raised("out of memory", "workspace"));

        grants_left = -1;
        exchange(key, key);
        EVP_PKEY_free(key);
    }
    unload();
}
