/* Keys and the KEM, as a program sees them through EVP. */

#include "harness.h"

static void sizes_are_the_specified_ones(const struct group *g, EVP_PKEY *key) {
    CHECK(EVP_PKEY_is_a(key, g->name));
    CHECK(EVP_PKEY_get_bits(key) == g->bits);
    CHECK(EVP_PKEY_get_security_bits(key) == g->security_bits);
    CHECK(EVP_PKEY_get_size(key) == (int)g->ciphertext_len);

    size_t len, secret_len;
    CHECK(EVP_PKEY_get_size_t_param(key, "max-size", &len) && len == g->ciphertext_len);
    CHECK(EVP_PKEY_get_raw_public_key(key, NULL, &len) && len == g->public_len);
    CHECK(EVP_PKEY_get_raw_private_key(key, NULL, &len) && len == g->private_len);

    EVP_PKEY_CTX *ctx = context(key);
    CHECK(EVP_PKEY_encapsulate_init(ctx, NULL) == 1);
    CHECK(EVP_PKEY_encapsulate(ctx, NULL, &len, NULL, &secret_len) == 1);
    CHECK(len == g->ciphertext_len && secret_len == g->secret_len);
    CHECK(EVP_PKEY_decapsulate_init(ctx, NULL) == 1);
    CHECK(EVP_PKEY_decapsulate(ctx, NULL, &len, (const unsigned char *)"", 1) == 1);
    CHECK(len == g->secret_len);
    EVP_PKEY_CTX_free(ctx);
}

static void every_listed_parameter_is_answered(EVP_PKEY *key) {
    int answered = 0;
    for (const OSSL_PARAM *p = EVP_PKEY_gettable_params(key); p->key; p++, answered++) {
        OSSL_PARAM request[] = {*p, OSSL_PARAM_END};
        CHECK(EVP_PKEY_get_params(key, request) && OSSL_PARAM_modified(request));
    }
    CHECK(answered == 7);

    bytes expected = private_bytes(key), found;
    CHECK(EVP_PKEY_get_octet_string_param(key, "priv", found.data, sizeof found.data, &found.len));
    CHECK(same(&found, &expected));
}

static void raw_bytes_give_the_same_key(const char *name, EVP_PKEY *key) {
    bytes pk = public_bytes(key), sk = private_bytes(key);
    EVP_PKEY *public_only = EVP_PKEY_new_raw_public_key_ex(library, name, NULL, pk.data, pk.len);
    EVP_PKEY *from_private = EVP_PKEY_new_raw_private_key_ex(library, name, NULL, sk.data, sk.len);
    EVP_PKEY *from_both = import(name, &pk, &sk);

    EVP_PKEY *copies[] = {public_only, from_private, from_both};
    for (size_t i = 0; i < COUNT(copies); i++) {
        CHECK(EVP_PKEY_eq(copies[i], key) == 1);
        exchange(copies[i], key);
    }
    exchange(key, from_private);
    bytes again = private_bytes(from_both);
    CHECK(same(&again, &sk));
    for (size_t i = 0; i < COUNT(copies); i++) EVP_PKEY_free(copies[i]);
}

static void a_public_export_has_no_private_key(EVP_PKEY *key) {
    OSSL_PARAM *params = NULL;
    CHECK(EVP_PKEY_todata(key, EVP_PKEY_PUBLIC_KEY, &params));
    CHECK(OSSL_PARAM_locate(params, "pub") && !OSSL_PARAM_locate(params, "priv"));
    OSSL_PARAM_free(params);
}

static void a_server_takes_no_key(const char *name, EVP_PKEY *client) {
    int before = getrandom_calls;
    EVP_PKEY *server = generate_blank(name);
    CHECK(getrandom_calls == before);
    CHECK(EVP_PKEY_parameters_eq(server, client) == 1);

    unsigned char *share;
    size_t len = EVP_PKEY_get1_encoded_public_key(client, &share);
    CHECK(EVP_PKEY_set1_encoded_public_key(server, share, len) == 1);
    exchange(server, client);
    OPENSSL_free(share);
    EVP_PKEY_free(server);
}

static void keys_differ_and_copies_outlive_them(EVP_PKEY *key) {
    EVP_PKEY *other = NULL;
    EVP_PKEY_CTX *ctx = context(key);
    CHECK(EVP_PKEY_check(ctx) == 1 && EVP_PKEY_public_check(ctx) == 1);
    CHECK(EVP_PKEY_keygen_init(ctx) == 1 && EVP_PKEY_generate(ctx, &other) == 1);
    EVP_PKEY_CTX_free(ctx);
    CHECK(EVP_PKEY_eq(other, key) == 0);

    EVP_PKEY *copy = EVP_PKEY_dup(other);
    CHECK(EVP_PKEY_eq(copy, other) == 1);
    EVP_PKEY_free(other);
    exchange(copy, copy);
    EVP_PKEY_free(copy);
}

static void a_copied_context_decapsulates_in_place(EVP_PKEY *key) {
    bytes buffer, sent;
    CHECK(encapsulate(key, &buffer, &sent));
    EVP_PKEY_CTX *ctx = context(key);
    CHECK(EVP_PKEY_decapsulate_init(ctx, NULL) == 1);
    EVP_PKEY_CTX *copy = EVP_PKEY_CTX_dup(ctx);
    EVP_PKEY_CTX_free(ctx);
    CHECK(EVP_PKEY_decapsulate(copy, buffer.data, &buffer.len, buffer.data, buffer.len) == 1);
    CHECK(same(&buffer, &sent));
    EVP_PKEY_CTX_free(copy);
}

/* Returns the first 32 bytes, and leaves the rest. */
static bytes take_x25519(bytes *whole) {
    bytes first = *whole;
    first.len = 32;
    whole->len -= 32;
    memmove(whole->data, whole->data + 32, whole->len);
    return first;
}

static void a_hybrid_is_openssls_x25519_and_then_sntrup(const char *pure, EVP_PKEY *key) {
    bytes pk = public_bytes(key), sk = private_bytes(key), ciphertext, secret, found;
    CHECK(encapsulate(key, &ciphertext, &secret));
    bytes x_pk = take_x25519(&pk), x_sk = take_x25519(&sk);
    bytes x_peer = take_x25519(&ciphertext), x_secret = take_x25519(&secret);

    EVP_PKEY *ours = import("X25519", NULL, &x_sk), *peer = import("X25519", &x_peer, NULL);
    found = public_bytes(ours);
    CHECK(same(&found, &x_pk));
    EVP_PKEY_CTX *ctx = context(ours);
    CHECK(EVP_PKEY_derive_init(ctx) == 1 && EVP_PKEY_derive_set_peer(ctx, peer) == 1);
    CHECK(EVP_PKEY_derive(ctx, found.data, &found.len) == 1 && same(&found, &x_secret));

    EVP_PKEY *rest = import(pure, &pk, &sk);
    CHECK(decapsulate(rest, &ciphertext, &found) && same(&found, &secret));
    EVP_PKEY_CTX_free(ctx);
    EVP_PKEY_free(ours);
    EVP_PKEY_free(peer);
    EVP_PKEY_free(rest);
}

void test_keys(void) {
    /* Without a pool, every key that is made shows as a call of getrandom. */
    load("pooling = off");
    EACH_GROUP(g) {
        EVP_PKEY *key = generate(g->name);
        sizes_are_the_specified_ones(g, key);
        every_listed_parameter_is_answered(key);
        raw_bytes_give_the_same_key(g->name, key);
        a_public_export_has_no_private_key(key);
        a_server_takes_no_key(g->name, key);
        keys_differ_and_copies_outlive_them(key);
        a_copied_context_decapsulates_in_place(key);
        if (g->secret_len == 64)
            a_hybrid_is_openssls_x25519_and_then_sntrup(g->name + strlen("x25519_"), key);
        EVP_PKEY_free(key);
    }
    unload();
}
