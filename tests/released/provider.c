/* Opens raw keys in the provider, under provider.cnf. The hybrids' files came from the provider itself. */

#include <openssl/evp.h>
#include <openssl/ssl.h>

#include "files.h"

static int is_stored(const char *name, const char *extension, const bytes *found) {
    bytes file = stored(name, extension);
    return file.len == found->len && !memcmp(file.data, found->data, file.len);
}

static void open_key(const char *name) {
    bytes sk = stored(name, "sk"), ct = stored(name, "ct"), found = {.len = sizeof found.data};
    EVP_PKEY *key = EVP_PKEY_new_raw_private_key_ex(NULL, name, "provider=sntrup", sk.data, sk.len);
    CHECK(key && EVP_PKEY_get_raw_private_key(key, found.data, &found.len) && is_stored(name, "sk", &found));
    CHECK(EVP_PKEY_get_raw_public_key(key, found.data, &found.len) && is_stored(name, "pk", &found));
    CHECK(!strcmp(EVP_PKEY_get0_type_name(key), name));

    EVP_PKEY_CTX *kem = EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);
    CHECK(EVP_PKEY_check(kem) == 1 && EVP_PKEY_decapsulate_init(kem, NULL) == 1);
    CHECK(EVP_PKEY_decapsulate(kem, found.data, &found.len, ct.data, ct.len) == 1 && is_stored(name, "secret", &found));
    EVP_PKEY_CTX_free(kem);
    EVP_PKEY_free(key);
}

int main(void) {
    const char *names[] = {"x25519_sntrup761", "x25519_sntrup857", "sntrup653",  "sntrup761",
                           "sntrup857",        "sntrup953",        "sntrup1013", "sntrup1277"};
    SSL_CTX *tls = SSL_CTX_new(TLS_method());
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        open_key(names[i]);
        CHECK(SSL_CTX_set1_groups_list(tls, names[i]));
    }
    SSL_CTX_free(tls);
    return 0;
}
