/* A private key with one bit flipped in f or 1/g is refused, by every way in. */

#include <openssl/pem.h>
#include <openssl/pkcs12.h>

#include "harness.h"

static void refused(EVP_PKEY *key) { CHECK(!key && raised("invalid key", "")); }

static void as_bytes(const char *name, const bytes *pk, const bytes *sk) {
    refused(EVP_PKEY_new_raw_private_key_ex(library, name, NULL, sk->data, sk->len));
    refused(import(name, NULL, sk));
    refused(import(name, pk, sk));
}

static void as_files(const bytes *der) {
    refused(decode(BIO_new_mem_buf(der->data, der->len), false));

    BIO *pem = BIO_new(BIO_s_mem());
    CHECK(PEM_write_bio(pem, PEM_STRING_PKCS8INF, "", der->data, der->len));
    refused(decode(pem, false));

    const unsigned char *next = der->data;
    refused(d2i_AutoPrivateKey_ex(NULL, &next, der->len, library, NULL));

    next = der->data;
    PKCS8_PRIV_KEY_INFO *info = d2i_PKCS8_PRIV_KEY_INFO(NULL, &next, der->len);
    BIO *locked = BIO_new(BIO_s_mem());
    X509_SIG *sealed = PKCS8_encrypt_ex(-1, EVP_aes_128_cbc(), "open sesame", -1, NULL, 0, 1, info, library, NULL);
    CHECK(sealed && i2d_PKCS8_bio(locked, sealed));
    refused(decode(locked, true));
    X509_SIG_free(sealed);
    PKCS8_PRIV_KEY_INFO_free(info);
}

static void flip(unsigned char *start, size_t bit) { start[bit / 8] ^= 1 << bit % 8; }

static void damage_each_part(const struct group *g, EVP_PKEY *key) {
    bytes pk = public_bytes(key), sk = private_bytes(key), der = {0};
    if (has_files(g)) {
        BIO *file = encode(key, EVP_PKEY_KEYPAIR, "DER", NULL, NULL);
        CHECK(BIO_read_ex(file, der.data, sizeof der.data, &der.len) && BIO_free(file));
    }
    size_t len = (g->bits + 3) / 4, bits = 2 * g->bits;
    for (int is_inverse = 0; is_inverse <= 1; is_inverse++) {
        unsigned char *part = sk.data + g->secret_len - 32 + is_inverse * len;
        unsigned char *in_file = memmem(der.data, der.len, part, len);
        CHECK(has_files(g) == (in_file != NULL));
        /* From the first bit to the last. */
        for (int round = 0; round <= rounds; round++) {
            size_t bit = (bits - 1) * round / rounds;
            flip(part, bit);
            as_bytes(g->name, &pk, &sk);
            flip(part, bit);
            if (!in_file) continue;
            flip(in_file, bit);
            as_files(&der);
            flip(in_file, bit);
        }
    }
}

/* This is the released sntrup653 key with h times 1000, and that h's hash. Its parts agree modulo 3, which
 * is all that an import can see, but its products overflow. */
static void a_check_finds_a_key_that_was_made_wrong(void) {
    bytes sk = read_file("crates/sntrup-openssl/tests/scaled.sk");
    EVP_PKEY *key = import("sntrup653", NULL, &sk);
    EVP_PKEY_CTX *ctx = context(key);
    CHECK(EVP_PKEY_pairwise_check(ctx) == 0 && raised("invalid key", "does not match"));
    EVP_PKEY_CTX_free(ctx);
    EVP_PKEY_free(key);
}

void test_damage(void) {
    load("");
    a_check_finds_a_key_that_was_made_wrong();
    EACH_GROUP(g) {
        EVP_PKEY *key = generate(g->name);
        damage_each_part(g, key);
        EVP_PKEY_free(key);
    }
    unload();
}
