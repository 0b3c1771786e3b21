/* The alert that a bad share draws. libssl picks it, and a provider has no say. */

#include "handshake.h"
#include "harness.h"

enum { NO_ALERT = -1, SUPPORTED_GROUPS = 10, SUPPORTED_VERSIONS = 43, KEY_SHARE = 51, SIGNATURES = 13 };

static bytes hello;

static void put(size_t width, size_t value) {
    while (width--) hello.data[hello.len++] = value >> 8 * width;
}

static void repeat(size_t count, int byte) {
    while (count--) put(1, byte);
}

/* A hello whose share is `len` times that byte. Zeros are a low-order point of X25519. */
static void write_hello(bool is_clients, int group, size_t len, int byte) {
    size_t extensions = len + (is_clients ? 33 : 14), body = extensions + (is_clients ? 43 : 40);
    hello.len = 0;
    put(1, SSL3_RT_HANDSHAKE), put(2, TLS1_2_VERSION), put(2, body + 4);
    put(1, is_clients ? SSL3_MT_CLIENT_HELLO : SSL3_MT_SERVER_HELLO), put(3, body);
    /* The random bytes, and no session. */
    put(2, TLS1_2_VERSION), repeat(32, 7), put(1, 0);
    if (is_clients) {
        put(2, 2), put(2, 0x1301), put(1, 1), put(1, 0), put(2, extensions);
        put(2, SUPPORTED_VERSIONS), put(2, 3), put(1, 2), put(2, TLS1_3_VERSION);
        put(2, SUPPORTED_GROUPS), put(2, 4), put(2, 2), put(2, group);
        put(2, SIGNATURES), put(2, 4), put(2, 2), put(2, 0x0403);
        put(2, KEY_SHARE), put(2, len + 6), put(2, len + 4);
    } else {
        put(2, 0x1301), put(1, 0), put(2, extensions);
        put(2, SUPPORTED_VERSIONS), put(2, 2), put(2, TLS1_3_VERSION);
        put(2, KEY_SHARE), put(2, len + 4);
    }
    put(2, group), put(2, len), repeat(len, byte);
}

/* What that end sends when it gets such a hello. */
static int alert(SSL_CTX *end, bool is_server, const struct group *g, size_t len, int byte) {
    SSL *ssl = SSL_new(end);
    BIO *in = BIO_new(BIO_s_mem()), *out = BIO_new(BIO_s_mem());
    SSL_set_bio(ssl, in, out);
    SSL_clear_options(ssl, SSL_OP_ENABLE_MIDDLEBOX_COMPAT);
    is_server ? SSL_set_accept_state(ssl) : SSL_set_connect_state(ssl);
    CHECK(SSL_get_error(ssl, SSL_do_handshake(ssl)) == SSL_ERROR_WANT_READ && BIO_reset(out) == 1);

    write_hello(is_server, g->code_point, len, byte);
    CHECK(BIO_write(in, hello.data, hello.len) > 0);
    int found = NO_ALERT;
    if (SSL_get_error(ssl, SSL_do_handshake(ssl)) != SSL_ERROR_WANT_READ) {
        unsigned char record[7];
        CHECK(BIO_read(out, record, sizeof record) == sizeof record && *record == SSL3_RT_ALERT);
        found = record[6];
    }
    SSL_free(ssl);
    return found;
}

void test_alerts(void) {
    load("");
    EVP_PKEY *identity = EVP_PKEY_Q_keygen(library, NULL, "EC", "P-256");
    EACH_GROUP(g) {
        struct endpoints ends = endpoints_new(library, identity, g->name);
        for (int is_server = 0; is_server <= 1; is_server++) {
            SSL_CTX *end = is_server ? ends.server : ends.client;
            size_t len = is_server ? g->public_len : g->ciphertext_len;
            int expected = is_server ? SSL_AD_ILLEGAL_PARAMETER : SSL_AD_INTERNAL_ERROR;
            CHECK(alert(end, is_server, g, len, 9) == NO_ALERT);
            CHECK(alert(end, is_server, g, len - 1, 9) == expected && raised("wrong length", "found"));
            CHECK(alert(end, is_server, g, len + 1, 9) == expected && raised("wrong length", "found"));
            CHECK(alert(end, is_server, g, 0, 9) == SSL_AD_DECODE_ERROR);
            ERR_clear_error();
            if (g->secret_len == 32) continue;
            int found = alert(end, is_server, g, len, 0);
            /* A server's alert for this has changed between releases. */
            CHECK((found == expected || found == SSL_AD_INTERNAL_ERROR) && raised("low-order point", "zero"));
        }
        endpoints_free(ends);
    }
    EVP_PKEY_free(identity);
    unload();
}
