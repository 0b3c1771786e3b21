#include "handshake.h"

#include <sys/socket.h>

#include "check.h"

static X509 *self_signed(OSSL_LIB_CTX *library, EVP_PKEY *key) {
    X509 *certificate = X509_new_ex(library, NULL);
    X509_NAME *name = X509_NAME_new();
    const unsigned char host[] = "localhost";
    CHECK(X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, host, -1, -1, 0));
    CHECK(X509_set_subject_name(certificate, name) && X509_set_issuer_name(certificate, name));
    CHECK(X509_gmtime_adj(X509_getm_notBefore(certificate), -3600) != NULL);
    CHECK(X509_gmtime_adj(X509_getm_notAfter(certificate), 24 * 3600) != NULL);
    CHECK(X509_set_pubkey(certificate, key) && X509_sign(certificate, key, EVP_sha384()));
    X509_NAME_free(name);
    return certificate;
}

static struct endpoints with_method(const SSL_METHOD *method, OSSL_LIB_CTX *library, EVP_PKEY *key,
                                    const char *groups) {
    SSL_CTX *client = SSL_CTX_new_ex(library, NULL, method), *server = SSL_CTX_new_ex(library, NULL, method);
    CHECK(client && server);
    CHECK(SSL_CTX_set1_groups_list(client, groups) && SSL_CTX_set1_groups_list(server, groups));

    X509 *certificate = self_signed(library, key);
    CHECK(SSL_CTX_use_certificate(server, certificate) && SSL_CTX_use_PrivateKey(server, key));
    CHECK(X509_STORE_add_cert(SSL_CTX_get_cert_store(client), certificate));
    X509_free(certificate);
    SSL_CTX_set_verify(client, SSL_VERIFY_PEER, NULL);
    SSL_CTX_set_session_cache_mode(server, SSL_SESS_CACHE_OFF);
    CHECK(SSL_CTX_set_num_tickets(server, 0));
    return (struct endpoints){client, server};
}

struct endpoints endpoints_new(OSSL_LIB_CTX *library, EVP_PKEY *key, const char *groups) {
    return with_method(TLS_method(), library, key, groups);
}

struct endpoints dtls_endpoints_new(OSSL_LIB_CTX *library, EVP_PKEY *key, const char *groups) {
    return with_method(DTLS_method(), library, key, groups);
}

void endpoints_free(struct endpoints endpoints) {
    SSL_CTX_free(endpoints.client);
    SSL_CTX_free(endpoints.server);
}

static SSL *on_socket(SSL_CTX *ctx, int socket) {
    SSL *ssl = SSL_new(ctx);
    BIO *bio = BIO_new_socket(socket, BIO_CLOSE);
    CHECK(ssl && bio);
    SSL_set_bio(ssl, bio, bio);
    if (SSL_is_dtls(ssl)) {
        /* Every share of ours then spans two datagrams or more. */
        SSL_set_options(ssl, SSL_OP_NO_QUERY_MTU);
        CHECK(SSL_set_mtu(ssl, 800));
    }
    return ssl;
}

SSL *handshake(struct endpoints endpoints) {
    int sockets[2];
    int type = SSL_CTX_get_ssl_method(endpoints.client) == DTLS_method() ? SOCK_DGRAM : SOCK_STREAM;
    CHECK(socketpair(AF_UNIX, type | SOCK_NONBLOCK, 0, sockets) == 0);
    SSL *client = on_socket(endpoints.client, sockets[0]);
    SSL *server = on_socket(endpoints.server, sockets[1]);

    int done = 0;
    for (int turn = 0; turn < 5 && !done; turn++) {
        int connected = SSL_connect(client) == 1;
        done = SSL_accept(server) == 1 && connected;
    }
    SSL_free(server);
    if (done) return client;
    SSL_free(client);
    return NULL;
}
