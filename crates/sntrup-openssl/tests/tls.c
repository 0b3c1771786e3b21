/* What libssl makes of the groups. scripts/adapters/interop has the tests against other programs. */

#include "handshake.h"
#include "harness.h"

/* The code point that the ends agree on, or 0. */
static int negotiate(struct endpoints endpoints) {
    SSL *client = handshake(endpoints);
    int group = client ? SSL_get_negotiated_group(client) & ~TLSEXT_nid_unknown : 0;
    SSL_free(client);
    ERR_clear_error();
    return group;
}

static void each_group_has_its_code_point(EVP_PKEY *identity) {
    EACH_GROUP(g) {
        struct endpoints endpoints = endpoints_new(library, identity, g->name);
        CHECK(negotiate(endpoints) == g->code_point);
        endpoints_free(endpoints);
    }
}

static void tls_1_2_passes_sntrup_over(EVP_PKEY *identity) {
    struct endpoints endpoints = endpoints_new(library, identity, "sntrup761:P-384");
    CHECK(SSL_CTX_set_max_proto_version(endpoints.server, TLS1_2_VERSION));
    CHECK(negotiate(endpoints) == NID_secp384r1);
    endpoints_free(endpoints);
}

/* Level 4 asks for 192 bits. */
static void security_levels_apply(EVP_PKEY *identity) {
    EACH_GROUP(g) {
        struct endpoints endpoints = endpoints_new(library, identity, g->name);
        SSL_CTX_set_security_level(endpoints.server, 4);
        CHECK(negotiate(endpoints) == (g->security_bits >= 192 ? g->code_point : 0));
        endpoints_free(endpoints);
    }
}

static void dtls_1_2_passes_sntrup_over(EVP_PKEY *identity) {
    for (int is_server = 0; is_server <= 1; is_server++) {
        struct endpoints endpoints = dtls_endpoints_new(library, identity, "x25519_sntrup761:sntrup761:P-384");
        CHECK(SSL_CTX_set_max_proto_version(is_server ? endpoints.server : endpoints.client, DTLS1_2_VERSION));
        CHECK(negotiate(endpoints) == NID_secp384r1);
        endpoints_free(endpoints);
    }
}

static void each_group_works_in_dtls_1_3(EVP_PKEY *identity) {
#ifdef DTLS1_3_VERSION
    EACH_GROUP(g) {
        struct endpoints endpoints = dtls_endpoints_new(library, identity, g->name);
        CHECK(SSL_CTX_set_min_proto_version(endpoints.client, DTLS1_3_VERSION));
        CHECK(negotiate(endpoints) == g->code_point);

        /* Its share is for another group, so the server asks for a retry. */
        char groups[64];
        snprintf(groups, sizeof groups, "X25519:%s", g->name);
        CHECK(SSL_CTX_set1_groups_list(endpoints.client, groups));
        CHECK(negotiate(endpoints) == g->code_point);
        endpoints_free(endpoints);
    }
#else
    (void)identity;
    puts("NOT RUN: DTLS 1.3, which this OpenSSL lacks. scripts/adapters/dtls builds one that has it.");
#endif
}

void test_dtls(void) {
    load("");
    EVP_PKEY *identity = EVP_PKEY_Q_keygen(library, NULL, "EC", "P-384");
    dtls_1_2_passes_sntrup_over(identity);
    each_group_works_in_dtls_1_3(identity);
    EVP_PKEY_free(identity);
    unload();
}

void test_tls(void) {
    load("");
    EVP_PKEY *identity = EVP_PKEY_Q_keygen(library, NULL, "EC", "P-384");
    each_group_has_its_code_point(identity);
    tls_1_2_passes_sntrup_over(identity);
    security_levels_apply(identity);
    EVP_PKEY_free(identity);
    unload();
}
