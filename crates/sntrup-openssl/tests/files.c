/* Key files, against those that Bouncy Castle wrote. */

#include <openssl/decoder.h>
#include <openssl/encoder.h>
#include <openssl/pem.h>

#include "harness.h"

#define PASSPHRASE (const unsigned char *)"open sesame", 11

static bytes stored(const struct group *g, const char *extension) {
    char path[80];
    snprintf(path, sizeof path, "tests/vectors/key-files/%s.%s", g->name, extension);
    return read_file(path);
}

/* Like a careless program, it goes on whether or not the cipher was accepted. */
BIO *encode(const EVP_PKEY *key, int selection, const char *syntax, const char *structure, const char *cipher) {
    BIO *out = BIO_new(BIO_s_mem());
    OSSL_ENCODER_CTX *encoder = OSSL_ENCODER_CTX_new_for_pkey(key, selection, syntax, structure, NULL);
    if (cipher) OSSL_ENCODER_CTX_set_cipher(encoder, cipher, NULL);
    CHECK(OSSL_ENCODER_CTX_set_passphrase(encoder, PASSPHRASE));
    if (!OSSL_ENCODER_to_bio(encoder, out)) {
        CHECK(BIO_pending(out) == 0);
        BIO_free(out);
        out = NULL;
    }
    OSSL_ENCODER_CTX_free(encoder);
    return out;
}

EVP_PKEY *decode(BIO *in, bool has_passphrase) {
    EVP_PKEY *key = NULL;
    OSSL_DECODER_CTX *decoder = OSSL_DECODER_CTX_new_for_pkey(&key, NULL, NULL, NULL, 0, library, NULL);
    CHECK(in && decoder && (!has_passphrase || OSSL_DECODER_CTX_set_passphrase(decoder, PASSPHRASE)));
    CHECK(OSSL_DECODER_from_bio(decoder, in) == (key != NULL));
    OSSL_DECODER_CTX_free(decoder);
    BIO_free(in);
    return key;
}

static BIO *stream_of(const bytes *file) { return BIO_new_mem_buf(file->data, file->len); }

static int accept_any(OSSL_DECODER_INSTANCE *instance, const OSSL_PARAM *key, void *data) {
    (void)instance, (void)data;
    return OSSL_PARAM_locate_const(key, "reference") != NULL;
}

bool is_read_by_ours_alone(const char *name, const char *properties, BIO *in) {
    OSSL_DECODER *ours = OSSL_DECODER_fetch(library, name, properties);
    OSSL_DECODER_CTX *decoder = OSSL_DECODER_CTX_new();
    CHECK(in && OSSL_DECODER_CTX_add_decoder(decoder, ours) && OSSL_DECODER_CTX_set_construct(decoder, accept_any));
    bool is_read = OSSL_DECODER_from_bio(decoder, in);
    OSSL_DECODER_CTX_free(decoder);
    OSSL_DECODER_free(ours);
    BIO_free(in);
    return is_read;
}

/* These free their first argument. */
static void check_bytes(BIO *out, const bytes *expected) {
    char *data;
    CHECK(out && BIO_get_mem_data(out, &data) == (long)expected->len && !memcmp(data, expected->data, expected->len));
    BIO_free(out);
}

static void check_same_key(EVP_PKEY *found, const EVP_PKEY *expected) {
    CHECK(found && EVP_PKEY_eq(found, expected) == 1);
    EVP_PKEY_free(found);
}

static void test_stored_files(const struct group *g) {
    bytes secret_file = stored(g, "key"), public_file = stored(g, "pub");
    EVP_PKEY *key = decode(stream_of(&secret_file), false), *public = decode(stream_of(&public_file), false);
    CHECK(key && public && !strcmp(EVP_PKEY_get0_type_name(key), g->name));
    bytes ciphertext = stored(g, "ct"), sent = stored(g, "secret"), received;
    CHECK(decapsulate(key, &ciphertext, &received) && same(&sent, &received));
    exchange(public, key);

    check_bytes(encode(key, EVP_PKEY_KEYPAIR, "DER", "PrivateKeyInfo", NULL), &secret_file);
    check_bytes(encode(key, EVP_PKEY_KEYPAIR, "DER", NULL, NULL), &secret_file);
    check_bytes(encode(key, EVP_PKEY_PUBLIC_KEY, "DER", "SubjectPublicKeyInfo", NULL), &public_file);
    check_bytes(encode(public, EVP_PKEY_PUBLIC_KEY, "DER", NULL, NULL), &public_file);
    check_same_key(decode(encode(key, EVP_PKEY_KEYPAIR, "PEM", NULL, NULL), false), key);
    check_same_key(decode(encode(key, EVP_PKEY_PUBLIC_KEY, "PEM", NULL, NULL), false), key);
    CHECK(!encode(public, EVP_PKEY_KEYPAIR, "DER", "PrivateKeyInfo", NULL) && raised("missing key", "private key"));
    EVP_PKEY_free(public);
    EVP_PKEY_free(key);
}

static void test_damaged_files(const struct group *g) {
    const char *kinds[][2] = {{"key", "structure=PrivateKeyInfo"}, {"pub", "structure=SubjectPublicKeyInfo"}};
    for (size_t i = 0; i < COUNT(kinds); i++) {
        bytes file = stored(g, kinds[i][0]);
        size_t whole = file.len;
        CHECK(is_read_by_ours_alone(g->name, kinds[i][1], stream_of(&file)));
        for (file.len = 23; file.len < whole; file.len += whole / rounds)
            CHECK(!decode(stream_of(&file), false) && raised("bad key file", "incomplete"));
        /* The header claims 16 KiB, and then less than the identifier needs. */
        file.len = whole, file.data[2] = 0x40;
        CHECK(!decode(stream_of(&file), false) && raised("bad key file", "too long"));
        file.data[1] = 2;
        BIO *in = stream_of(&file);
        CHECK(!is_read_by_ours_alone(g->name, kinds[i][1], in) && raised("bad key file", "too short"));
    }
    bytes file = stored(g, "key");
    file.data[file.len - 1] ^= 1;
    CHECK(!decode(stream_of(&file), false) && raised("invalid key", "hash"));
}

/* They load as before, also one after another from a stream, and leave no error. */
static void test_other_algorithms(void) {
    EVP_PKEY *keys[] = {generate("X25519"), generate("sntrup761"), EVP_PKEY_Q_keygen(library, NULL, "ED448"),
                        EVP_PKEY_Q_keygen(library, NULL, "EC", "P-256")};
    BIO *all = BIO_new(BIO_s_mem());
    for (size_t i = 0; i < COUNT(keys); i++) {
        check_same_key(decode(encode(keys[i], EVP_PKEY_KEYPAIR, "DER", "PrivateKeyInfo", NULL), false), keys[i]);
        check_same_key(decode(encode(keys[i], EVP_PKEY_PUBLIC_KEY, "DER", "SubjectPublicKeyInfo", NULL), false), keys[i]);
        CHECK(PEM_write_bio_PrivateKey_ex(all, keys[i], NULL, NULL, 0, NULL, NULL, library, NULL));
    }
    for (size_t i = 0; i < COUNT(keys); i++) {
        check_same_key(PEM_read_bio_PrivateKey_ex(all, NULL, NULL, NULL, library, NULL), keys[i]);
        EVP_PKEY_free(keys[i]);
    }
    BIO_free(all);
    CHECK(ERR_peek_error() == 0);
}

void test_files(void) {
    load("");
    EACH_GROUP(g) {
        if (!has_files(g)) continue;
        test_stored_files(g);
        test_damaged_files(g);
    }
    test_other_algorithms();
    unload();

    load("key_files = off");
    bytes file = stored(&GROUPS[COUNT(GROUPS) - 1], "key");
    CHECK(!decode(stream_of(&file), false));
    ERR_clear_error();
    use("sntrup761");
    unload();
}

static int no_passphrase(char *buffer, int room, int is_writing, void *data) {
    (void)buffer, (void)room, (void)is_writing, (void)data;
    return -1;
}

void test_ciphers(void) {
    load("");
    EVP_PKEY *key = generate("sntrup761");
    const char *cases[][3] = {{"PEM", "PrivateKeyInfo", "AES-128-CBC"},
                              {"DER", "PrivateKeyInfo", "aes-192-cbc"},
                              {"PEM", NULL, "aes256"},
                              {"DER", "EncryptedPrivateKeyInfo", "AES-256-CBC"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *syntax = cases[i][0], *structure = cases[i][1], *cipher = cases[i][2];
        check_same_key(decode(encode(key, EVP_PKEY_KEYPAIR, syntax, structure, cipher), true), key);
        CHECK(!decode(encode(key, EVP_PKEY_KEYPAIR, syntax, structure, cipher), false));
        ERR_clear_error();
        CHECK(!encode(key, EVP_PKEY_KEYPAIR, syntax, structure, "des3") && raised("bad parameter", "not des3"));
        CHECK(!encode(key, EVP_PKEY_KEYPAIR, syntax, structure, "") && raised("bad parameter", "cipher"));
    }
    CHECK(!encode(key, EVP_PKEY_KEYPAIR, "PEM", "EncryptedPrivateKeyInfo", NULL) && raised("missing key", "cipher"));
    CHECK(!encode(key, EVP_PKEY_KEYPAIR, "TEXT", NULL, "aes256") && raised("bad parameter", "cannot be encrypted"));

    BIO *out = BIO_new(BIO_s_mem());
    CHECK(!PEM_write_bio_PrivateKey_ex(out, key, EVP_aes_256_cbc(), NULL, 0, no_passphrase, NULL, library, NULL));
    CHECK(BIO_pending(out) == 0);
    ERR_clear_error();
    BIO_free(out);
    EVP_PKEY_free(key);
    unload();
}
