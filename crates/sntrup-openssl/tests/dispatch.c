/* Calls the module's functions directly, by OpenSSL's own numbers and types, with the null pointers
 * and selections that EVP would not pass on. */

#include "harness.h"

static void *provider;
static const OSSL_DISPATCH *base, *keymgmt, *kem;

enum {
    PUBLIC = OSSL_KEYMGMT_SELECT_PUBLIC_KEY,
    PRIVATE = OSSL_KEYMGMT_SELECT_PRIVATE_KEY,
    PAIR = OSSL_KEYMGMT_SELECT_KEYPAIR,
};

static void *new_pair(void) {
    void *generator = KEYMGMT(GEN_INIT, gen_init)(provider, PAIR, NULL);
    void *key = KEYMGMT(GEN, gen)(generator, NULL, NULL);
    KEYMGMT(GEN_CLEANUP, gen_cleanup)(generator);
    CHECK(key != NULL);
    return key;
}

static void null_objects_fail(void) {
    CHECK(!BASE(GET_PARAMS, get_params)(NULL, NULL));
    CHECK(!BASE(GET_CAPABILITIES, get_capabilities)(NULL, "TLS-GROUP", NULL, NULL));
    CHECK(!KEYMGMT(NEW, new)(NULL));
    CHECK(!KEYMGMT(GEN_INIT, gen_init)(NULL, PAIR, NULL));
    CHECK(!KEYMGMT(GEN_SET_TEMPLATE, gen_set_template)(NULL, NULL));
    CHECK(!KEYMGMT(GEN_SET_PARAMS, gen_set_params)(NULL, NULL));
    CHECK(!KEYMGMT(GEN, gen)(NULL, NULL, NULL));
    CHECK(!KEYMGMT(GET_PARAMS, get_params)(NULL, NULL));
    CHECK(!KEYMGMT(SET_PARAMS, set_params)(NULL, NULL));
    CHECK(!KEYMGMT(HAS, has)(NULL, 0));
    CHECK(!KEYMGMT(VALIDATE, validate)(NULL, PAIR, 0));
    CHECK(!KEYMGMT(MATCH, match)(NULL, NULL, PAIR));
    CHECK(!KEYMGMT(IMPORT, import)(NULL, PAIR, NULL));
    CHECK(!KEYMGMT(EXPORT, export)(NULL, PAIR, NULL, NULL));
    CHECK(!KEYMGMT(DUP, dup)(NULL, PAIR));
    CHECK(!KEM(NEWCTX, newctx)(NULL));
    CHECK(!KEM(DUPCTX, dupctx)(NULL));
    CHECK(!KEM(ENCAPSULATE_INIT, encapsulate_init)(NULL, NULL, NULL));
    CHECK(!KEM(ENCAPSULATE, encapsulate)(NULL, NULL, NULL, NULL, NULL));
    CHECK(!KEM(DECAPSULATE_INIT, decapsulate_init)(NULL, NULL, NULL));
    CHECK(!KEM(DECAPSULATE, decapsulate)(NULL, NULL, NULL, NULL, 0));
    KEYMGMT(GEN_CLEANUP, gen_cleanup)(NULL);
    KEYMGMT(FREE, free)(NULL);
    KEM(FREECTX, freectx)(NULL);
    BASE(TEARDOWN, teardown)(NULL);
}

static void null_arguments_have_reasons(void *key) {
    OSSL_FUNC_provider_get_capabilities_fn *capabilities = BASE(GET_CAPABILITIES, get_capabilities);
    CHECK(!capabilities(provider, NULL, NULL, NULL) && raised("null pointer", "capability"));
    CHECK(!capabilities(provider, "TLS-GROUP", NULL, NULL) && raised("null pointer", "callback"));
    CHECK(capabilities(provider, "TLS-SIGALG", NULL, NULL));

    OSSL_PARAM no_data[] = {OSSL_PARAM_octet_string("pub", NULL, 1190), OSSL_PARAM_END};
    CHECK(!KEYMGMT(IMPORT, import)(key, PAIR, no_data) && raised("null pointer", "data"));
    CHECK(!KEYMGMT(IMPORT, import)(key, PAIR, NULL) && raised("missing key", "no key"));
    CHECK(!KEYMGMT(EXPORT, export)(key, PAIR, NULL, NULL) && raised("null pointer", "callback"));
    CHECK(!KEYMGMT(MATCH, match)(key, NULL, PAIR) && raised("null pointer", "other key"));
    CHECK(KEYMGMT(GET_PARAMS, get_params)(key, NULL) && KEYMGMT(SET_PARAMS, set_params)(key, NULL));
}

static void null_buffers_have_reasons(void *key) {
    OSSL_FUNC_kem_encapsulate_fn *seal = KEM(ENCAPSULATE, encapsulate);
    OSSL_FUNC_kem_decapsulate_fn *open = KEM(DECAPSULATE, decapsulate);
    bytes ct = {.len = sizeof ct.data}, ss = {.len = sizeof ss.data};
    void *ctx = KEM(NEWCTX, newctx)(provider);
    CHECK(!seal(ctx, ct.data, &ct.len, ss.data, &ss.len) && raised("missing key", "no key"));
    CHECK(!KEM(DECAPSULATE_INIT, decapsulate_init)(ctx, NULL, NULL));
    CHECK(raised("null pointer", "key"));

    CHECK(KEM(DECAPSULATE_INIT, decapsulate_init)(ctx, key, NULL));
    CHECK(!seal(ctx, NULL, NULL, NULL, NULL) && raised("null pointer", "length"));
    CHECK(!seal(ctx, ct.data, NULL, ss.data, &ss.len) && raised("null pointer", "length"));
    CHECK(!seal(ctx, ct.data, &ct.len, ss.data, NULL) && raised("null pointer", "length"));
    CHECK(!seal(ctx, ct.data, &ct.len, NULL, &ss.len) && raised("null pointer", "secret buffer"));
    CHECK(seal(ctx, ct.data, &ct.len, ss.data, &ss.len));
    CHECK(!open(ctx, NULL, NULL, ct.data, ct.len) && raised("null pointer", "length"));
    CHECK(!open(ctx, ss.data, NULL, ct.data, ct.len) && raised("null pointer", "length"));
    CHECK(!open(ctx, ss.data, &ss.len, NULL, ct.len) && raised("null pointer", "ciphertext"));
    CHECK(!open(ctx, ss.data, &ss.len, ct.data, 0) && raised("wrong length", "found 0"));
    KEM(FREECTX, freectx)(ctx);
}

static void selections_are_honoured(void *key) {
    void *other = new_pair();
    for (int selection = 0; selection <= PAIR; selection++) {
        void *copy = KEYMGMT(DUP, dup)(key, selection);
        CHECK(KEYMGMT(HAS, has)(copy, PUBLIC) == (selection != 0));
        CHECK(KEYMGMT(HAS, has)(copy, PRIVATE) == (selection & PRIVATE));
        CHECK(KEYMGMT(MATCH, match)(copy, key, PRIVATE) == (selection & PRIVATE));
        CHECK(KEYMGMT(MATCH, match)(other, key, selection) == (selection == 0));
        KEYMGMT(FREE, free)(copy);

        const OSSL_PARAM *types = KEYMGMT(IMPORT_TYPES, import_types)(selection);
        CHECK(types == KEYMGMT(EXPORT_TYPES, export_types)(selection));
        CHECK(!OSSL_PARAM_locate_const(types, "pub") == !(selection & PUBLIC));
        CHECK(!OSSL_PARAM_locate_const(types, "priv") == !(selection & PRIVATE));
    }
    KEYMGMT(FREE, free)(other);
}

void test_dispatch(void) {
    load("");
    OSSL_PROVIDER *loaded = OSSL_PROVIDER_load(library, "sntrup");
    provider = OSSL_PROVIDER_get0_provider_ctx(loaded);
    base = OSSL_PROVIDER_get0_dispatch(loaded);
    keymgmt = functions(loaded, OSSL_OP_KEYMGMT, "x25519_sntrup761");
    kem = functions(loaded, OSSL_OP_KEM, "x25519_sntrup761");
    CHECK(!BASE(QUERY_OPERATION, query_operation)(provider, OSSL_OP_DIGEST, NULL));

    void *key = new_pair();
    null_objects_fail();
    null_arguments_have_reasons(key);
    null_buffers_have_reasons(key);
    selections_are_honoured(key);
    KEYMGMT(FREE, free)(key);
    OSSL_PROVIDER_unload(loaded);
    unload();
}
