/* An integer can be asked for in any form, and comes as OpenSSL's own setter would give it. */

#include "harness.h"

typedef int getter(void *object, OSSL_PARAM *params);

static int of_key(void *key, OSSL_PARAM *params) { return EVP_PKEY_get_params(key, params); }

static int of_provider(void *provider, OSSL_PARAM *params) { return OSSL_PROVIDER_get_params(provider, params); }

static void in_form(getter *get, void *object, const char *name, int value, unsigned type, size_t size) {
    _Alignas(double) unsigned char found[40], expected[sizeof found];
    memset(found, 0xAA, sizeof found);
    memset(expected, 0xAA, sizeof expected);
    OSSL_PARAM ours[] = {OSSL_PARAM_DEFN(name, type, found, size), OSSL_PARAM_END};
    OSSL_PARAM theirs = OSSL_PARAM_DEFN(name, type, expected, size);

    bool fits = size > 0 && OSSL_PARAM_set_int(&theirs, value);
    ERR_clear_error();
    CHECK(get(object, ours) == fits);
    if (fits) {
        CHECK(ours->return_size == theirs.return_size && !memcmp(found, expected, sizeof found));
    } else if (type == OSSL_PARAM_REAL) {
        CHECK(raised("bad parameter", "a double"));
    } else {
        CHECK(raised("buffer too small", "parameter") && ours->return_size == sizeof(int) && *found == 0xAA);
    }

    ours->data = theirs.data = NULL;
    CHECK(get(object, ours) && ours->return_size == (type == OSSL_PARAM_REAL ? sizeof(double) : sizeof(int)));
}

static void in_every_form(getter *get, void *object, const char *name, int value) {
    const unsigned types[] = {OSSL_PARAM_INTEGER, OSSL_PARAM_UNSIGNED_INTEGER, OSSL_PARAM_REAL};
    for (size_t t = 0; t < COUNT(types); t++)
        for (size_t size = 0; size <= 33; size++) in_form(get, object, name, value, types[t], size);
}

void test_integers(void) {
    load("");
    EACH_GROUP(g) {
        EVP_PKEY *key = generate_blank(g->name);
        in_every_form(of_key, key, "bits", g->bits);
        /* 128 and 192 fit in a byte only without a sign. */
        in_every_form(of_key, key, "security-bits", g->security_bits);
        in_every_form(of_key, key, "max-size", g->ciphertext_len);

        BIGNUM *bits = NULL;
        CHECK(EVP_PKEY_get_bn_param(key, "bits", &bits) && BN_is_word(bits, g->bits));
        BN_free(bits);
        EVP_PKEY_free(key);
    }
    OSSL_PROVIDER *provider = OSSL_PROVIDER_load(library, "sntrup");
    in_every_form(of_provider, provider, "status", 1);
    OSSL_PROVIDER_unload(provider);
    unload();
}
