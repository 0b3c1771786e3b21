/* The raw keys that earlier releases stored. The hybrids' came from the provider itself. */

#include "harness.h"

static bytes stored(const char *name, const char *extension) {
    char path[80];
    snprintf(path, sizeof path, "tests/released/files/%s.%s", name, extension);
    return read_file(path);
}

void test_stored(void) {
    load("");
    EACH_GROUP(g) {
        bytes sk = stored(g->name, "sk"), pk = stored(g->name, "pk");
        bytes ciphertext = stored(g->name, "ct"), expected = stored(g->name, "secret"), secret;
        EVP_PKEY *key = EVP_PKEY_new_raw_private_key_ex(library, g->name, "provider=sntrup", sk.data, sk.len);
        CHECK(key && decapsulate(key, &ciphertext, &secret) && same(&secret, &expected));
        bytes private_key = private_bytes(key), public_key = public_bytes(key);
        CHECK(same(&private_key, &sk) && same(&public_key, &pk));
        EVP_PKEY_free(key);
    }
    unload();
}
