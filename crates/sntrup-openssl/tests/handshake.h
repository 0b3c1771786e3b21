/* TLS handshakes with both ends on one thread, for the tests and the benchmark. */

#ifndef HANDSHAKE_H
#define HANDSHAKE_H

#include <openssl/ssl.h>

struct endpoints {
    SSL_CTX *client, *server;
};

/* The server has a self-signed certificate for `key`, which the client verifies. No session is
 * resumed. */
struct endpoints endpoints_new(OSSL_LIB_CTX *library, EVP_PKEY *key, const char *groups);
struct endpoints dtls_endpoints_new(OSSL_LIB_CTX *library, EVP_PKEY *key, const char *groups);
void endpoints_free(struct endpoints endpoints);

/* Connects them over a pair of sockets. Returns the finished client, or NULL on a failure. */
SSL *handshake(struct endpoints endpoints);

#endif
