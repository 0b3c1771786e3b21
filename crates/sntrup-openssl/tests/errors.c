/* Each mistake that gets past EVP fails, with its reason on the error queue. */

#include "harness.h"

static bool near(size_t a, size_t b) { return a <= b + 1 && b <= a + 1; }

static void every_wrong_length(const struct group *g, EVP_PKEY *key) {
    bytes input = {0}, secret;
    EVP_PKEY *blank = generate_blank(g->name);
    for (size_t len = 1; len <= g->private_len + 1; len++) {
        /* Short runs try only the lengths near those that matter. */
        bool matters = near(len, 32) || near(len, g->public_len) || near(len, g->private_len) ||
                       near(len, g->ciphertext_len);
        if (rounds < 10 && !matters) continue;
        input.len = len;
        char found[32];
        snprintf(found, sizeof found, "bytes, found %zu", len);
        if (len != g->public_len) {
            CHECK(!import(g->name, &input, NULL) && raised("wrong length", found));
            CHECK(EVP_PKEY_set1_encoded_public_key(blank, input.data, len) != 1);
            CHECK(raised("wrong length", "public key"));
        }
        if (len != g->private_len)
            CHECK(!import(g->name, NULL, &input) && raised("wrong length", "private key"));
        if (len != g->ciphertext_len)
            CHECK(!decapsulate(key, &input, &secret) && raised("wrong length", "ciphertext"));
    }
    input.len = 0;
    CHECK(!import(g->name, &input, NULL) && raised("wrong length", "found 0"));
    CHECK(!import(g->name, NULL, &input) && raised("wrong length", "found 0"));
    EVP_PKEY_free(blank);
}

static void short_buffers_stay_untouched(const struct group *g, EVP_PKEY *key) {
    static const bytes ZEROS;
    bytes valid, sent;
    CHECK(encapsulate(key, &valid, &sent));
    bytes ct = {.len = g->ciphertext_len - 1}, secret = {.len = g->secret_len};
    EVP_PKEY_CTX *ctx = context(key);
    CHECK(EVP_PKEY_encapsulate_init(ctx, NULL) == 1);
    CHECK(EVP_PKEY_encapsulate(ctx, ct.data, &ct.len, secret.data, &secret.len) < 1);
    CHECK(raised("buffer too small", "ciphertext buffer"));

    ct.len++;
    secret.len--;
    CHECK(EVP_PKEY_encapsulate(ctx, ct.data, &ct.len, secret.data, &secret.len) < 1);
    CHECK(raised("buffer too small", "secret buffer"));
    CHECK(EVP_PKEY_decapsulate_init(ctx, NULL) == 1);
    CHECK(EVP_PKEY_decapsulate(ctx, secret.data, &secret.len, valid.data, valid.len) < 1);
    CHECK(raised("buffer too small", "secret buffer"));
    EVP_PKEY_CTX_free(ctx);

    CHECK(!EVP_PKEY_get_octet_string_param(key, "priv", secret.data, g->private_len - 1, NULL));
    CHECK(raised("buffer too small", "parameter"));
    CHECK(!memcmp(ct.data, ZEROS.data, sizeof ZEROS.data));
    CHECK(!memcmp(secret.data, ZEROS.data, sizeof ZEROS.data));
}

static void missing_halves(const char *name, EVP_PKEY *key) {
    bytes pk = public_bytes(key), ciphertext, secret;
    CHECK(!import(name, NULL, NULL) && raised("missing key", "no key"));

    EVP_PKEY *partial = generate_blank(name);
    CHECK(!encapsulate(partial, &ciphertext, &secret) && raised("missing key", "no public key"));
    EVP_PKEY_free(partial);

    partial = generate_blank(name);
    CHECK(EVP_PKEY_set1_encoded_public_key(partial, pk.data, pk.len) == 1);
    CHECK(encapsulate(partial, &ciphertext, &secret));
    CHECK(!decapsulate(partial, &ciphertext, &secret) && raised("missing key", "no private key"));
    CHECK(!EVP_PKEY_get_raw_private_key(partial, NULL, &secret.len));
    CHECK(raised("missing key", "no private key"));
    EVP_PKEY_free(partial);
}

static void damaged_keys(const struct group *g, EVP_PKEY *key) {
    bytes pk = public_bytes(key), sk = private_bytes(key);
    pk.data[0] ^= 1;
    CHECK(!import(g->name, &pk, &sk) && raised("invalid key", "does not match"));

    sk.data[sk.len - 1] ^= 1;
    CHECK(!import(g->name, NULL, &sk) && raised("invalid key", "stored hash"));
}

static void low_order_points(const char *name, EVP_PKEY *key) {
    for (int u = 0; u <= 1; u++) {
        bytes pk = public_bytes(key), ciphertext, secret;
        CHECK(encapsulate(key, &ciphertext, &secret));
        memset(pk.data, 0, 32);
        memset(ciphertext.data, 0, 32);
        pk.data[0] = ciphertext.data[0] = u;
        CHECK(!decapsulate(key, &ciphertext, &secret) && raised("low-order point", "all-zero"));
        EVP_PKEY *weak = import(name, &pk, NULL);
        CHECK(!encapsulate(weak, &ciphertext, &secret) && raised("low-order point", "all-zero"));
        EVP_PKEY_free(weak);
    }
}

static void bad_parameters(const char *name, EVP_PKEY *key) {
    int number = 0;
    char text[8];
    CHECK(!EVP_PKEY_get_int_param(key, "pub", &number) && raised("bad parameter", "octet string"));
    CHECK(!EVP_PKEY_get_utf8_string_param(key, "bits", text, sizeof text, NULL));
    CHECK(raised("bad parameter", "bits to be an integer"));
    CHECK(!EVP_PKEY_set_int_param(key, "encoded-pub-key", 1));
    CHECK(raised("bad parameter", "encoded-pub-key to be an octet string"));

    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(library, name, NULL);
    CHECK(EVP_PKEY_keygen_init(ctx) == 1);
    CHECK(EVP_PKEY_CTX_set_group_name(ctx, "X25519") < 1 && raised("bad parameter", name));

    char padded[64] = {0};
    OSSL_PARAM group[] = {OSSL_PARAM_utf8_string("group", padded, sizeof padded), OSSL_PARAM_END};
    strcpy(padded, name);
    CHECK(EVP_PKEY_CTX_set_params(ctx, group) == 1);
    strcat(padded, "0");
    CHECK(EVP_PKEY_CTX_set_params(ctx, group) < 1 && raised("bad parameter", name));
    EVP_PKEY_CTX_free(ctx);
}

static void a_key_pair_keeps_its_private_key(const char *name, EVP_PKEY *key) {
    EVP_PKEY *pair = generate(name);
    bytes pk = public_bytes(key), before = private_bytes(pair);
    CHECK(EVP_PKEY_set1_encoded_public_key(pair, pk.data, pk.len) != 1);
    CHECK(raised("bad parameter", "would discard the private key"));
    bytes after = private_bytes(pair);
    CHECK(same(&before, &after));
    exchange(pair, pair);
    EVP_PKEY_free(pair);
}

static void a_callers_randomness(EVP_PKEY *key) {
    unsigned char zeros[32] = {0};
    OSSL_PARAM ikme[] = {OSSL_PARAM_octet_string("ikme", zeros, sizeof zeros), OSSL_PARAM_END};
    OSSL_PARAM seed[] = {OSSL_PARAM_octet_string("seed", zeros, sizeof zeros), OSSL_PARAM_END};
    EVP_PKEY_CTX *ctx = context(key);
    CHECK(EVP_PKEY_encapsulate_init(ctx, ikme) < 1 && raised("bad parameter", "ikme is refused"));
    CHECK(EVP_PKEY_encapsulate_init(ctx, NULL) == 1);
    CHECK(EVP_PKEY_CTX_set_params(ctx, ikme) < 1 && raised("bad parameter", "ikme is refused"));
    CHECK(EVP_PKEY_keygen_init(ctx) == 1);
    CHECK(EVP_PKEY_CTX_set_params(ctx, seed) < 1 && raised("bad parameter", "seed is refused"));
    EVP_PKEY_CTX_free(ctx);
}

static int successes_left;

static bool fail_later(void) { return successes_left-- > 0; }

/* A hybrid draws twice, and either can fail. */
static void a_failing_generator(const struct group *g, EVP_PKEY *key) {
    bytes ciphertext, secret;
    on_getrandom = fail_later;
    for (size_t successes = 0; successes < g->secret_len / 32; successes++) {
        successes_left = successes;
        CHECK(!generate(g->name) && raised("no randomness", "generator failed"));
        successes_left = successes;
        CHECK(!encapsulate(key, &ciphertext, &secret) && raised("no randomness", "failed"));
    }
    on_getrandom = NULL;
    use(g->name);
}

void test_errors(void) {
    load("max_batch = 1");
    EACH_GROUP(g) {
        EVP_PKEY *key = generate(g->name);
        every_wrong_length(g, key);
        short_buffers_stay_untouched(g, key);
        missing_halves(g->name, key);
        damaged_keys(g, key);
        if (g->secret_len == 64) low_order_points(g->name, key);
        bad_parameters(g->name, key);
        a_key_pair_keeps_its_private_key(g->name, key);
        a_callers_randomness(key);
        a_failing_generator(g, key);
        exchange(key, key);
        EVP_PKEY_free(key);
    }
    unload();
}
