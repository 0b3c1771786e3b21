/* DER keys end to end. Each reader takes the first and stops just after it, as it does for X25519. */

#include <openssl/decoder.h>
#include <openssl/x509.h>

#include "harness.h"

typedef EVP_PKEY *reader(const unsigned char **next, long len);

static EVP_PKEY *auto_private(const unsigned char **next, long len) { return d2i_AutoPrivateKey(NULL, next, len); }

static EVP_PKEY *private(const unsigned char **next, long len) {
    return d2i_PrivateKey(EVP_PKEY_NONE, NULL, next, len);
}

static EVP_PKEY *public(const unsigned char **next, long len) { return d2i_PUBKEY(NULL, next, len); }

static EVP_PKEY *through(EVP_PKEY *(*read)(BIO *, EVP_PKEY **), const unsigned char **next, long len) {
    BIO *in = BIO_new_mem_buf(*next, len);
    EVP_PKEY *key = read(in, NULL);
    *next += len - BIO_pending(in);
    BIO_free(in);
    return key;
}

static EVP_PKEY *private_bio(const unsigned char **next, long len) { return through(d2i_PrivateKey_bio, next, len); }

static EVP_PKEY *public_bio(const unsigned char **next, long len) { return through(d2i_PUBKEY_bio, next, len); }

static EVP_PKEY *decoder(const unsigned char **next, long len) {
    EVP_PKEY *key = NULL;
    size_t left = len;
    OSSL_DECODER_CTX *ctx = OSSL_DECODER_CTX_new_for_pkey(&key, NULL, NULL, NULL, 0, NULL, NULL);
    OSSL_DECODER_from_data(ctx, next, &left);
    OSSL_DECODER_CTX_free(ctx);
    return key;
}

static void reads_each_in_turn(reader *read, int selection, const char *name) {
    const char *structure = selection == EVP_PKEY_KEYPAIR ? "PrivateKeyInfo" : "SubjectPublicKeyInfo";
    EVP_PKEY *keys[] = {generate(name), generate(name), generate("X25519"), generate(name)};
    /* More follows the keys than a key file may hold. */
    static unsigned char stream[64 << 10];
    size_t ends[COUNT(keys)], len = 0;
    for (size_t i = 0; i < COUNT(keys); i++) {
        BIO *der = encode(keys[i], selection, "DER", structure, NULL);
        ends[i] = len += BIO_read(der, stream + len, sizeof stream - len);
        BIO_free(der);
    }

    const unsigned char *next = stream;
    for (size_t i = 0; i < COUNT(keys); i++) {
        EVP_PKEY *key = read(&next, stream + sizeof stream - next);
        CHECK(key && EVP_PKEY_eq(key, keys[i]) == 1 && next == stream + ends[i]);
        EVP_PKEY_free(key);
        EVP_PKEY_free(keys[i]);
    }
}

static void with_every_reader(const char *name) {
    reader *privates[] = {auto_private, private, private_bio, decoder}, *publics[] = {public, public_bio, decoder};
    for (size_t i = 0; i < COUNT(privates); i++) reads_each_in_turn(privates[i], EVP_PKEY_KEYPAIR, name);
    for (size_t i = 0; i < COUNT(publics); i++) reads_each_in_turn(publics[i], EVP_PKEY_PUBLIC_KEY, name);
}

void test_streams(void) {
    load("");
    OSSL_LIB_CTX *before = OSSL_LIB_CTX_set0_default(library);
    with_every_reader("X25519");
    EACH_GROUP(g) {
        if (has_files(g)) with_every_reader(g->name);
    }
    OSSL_LIB_CTX_set0_default(before);
    unload();
}
