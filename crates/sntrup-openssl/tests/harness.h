/* What the suites share. scripts/adapters/openssl builds them against the real libcrypto, and runs them. */

#ifndef HARNESS_H
#define HARNESS_H

#include <openssl/core_dispatch.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>

#include "check.h"

void test_keys(void), test_vectors(void), test_errors(void), test_dispatch(void);
void test_settings(void), test_tls(void), test_wiping(void), test_memory(void);
void test_unloading(void), test_threads(void), test_fork(void), test_exit(void);
void test_files(void), test_ciphers(void), test_integers(void), test_streams(void);
void test_alerts(void), test_dtls(void), test_snapshots(void), test_damage(void), test_stored(void);

/* How often a loop repeats. Runs under Valgrind make it small. */
extern int rounds;

struct group {
    const char *name;
    int code_point, bits, security_bits;
    size_t public_len, private_len, ciphertext_len, secret_len;
};

extern const struct group GROUPS[8];

#define EACH_GROUP(g) for (const struct group *g = GROUPS; g < GROUPS + COUNT(GROUPS); g++)

static inline bool has_files(const struct group *g) { return !strstr(g->name, "x25519"); }

/* Long enough for any key or ciphertext. */
typedef struct {
    size_t len;
    unsigned char data[4096];
} bytes;

bool same(const bytes *a, const bytes *b);
bytes read_file(const char *path);

/* The library context that the functions below use. */
extern _Thread_local OSSL_LIB_CTX *library;

/* Makes `library` with the default provider and ours, whose section gets these extra lines. */
void load(const char *settings);
void unload(void);

/* These return NULL or false if OpenSSL reports a failure. */
EVP_PKEY *generate(const char *name);
EVP_PKEY *generate_blank(const char *name);
EVP_PKEY *import(const char *name, const bytes *public_key, const bytes *private_key);
bool encapsulate(EVP_PKEY *key, bytes *ciphertext, bytes *secret);
bool decapsulate(EVP_PKEY *key, const bytes *ciphertext, bytes *secret);
BIO *encode(const EVP_PKEY *key, int selection, const char *syntax, const char *structure, const char *cipher);

/* Frees the stream. The passphrase is "open sesame". */
EVP_PKEY *decode(BIO *in, bool has_passphrase);

/* Gives the stream to one of our decoders, without OpenSSL's in front, and frees it. */
bool is_read_by_ours_alone(const char *name, const char *properties, BIO *in);

/* These must succeed. */
EVP_PKEY_CTX *context(EVP_PKEY *key);
bytes public_bytes(const EVP_PKEY *key);
bytes private_bytes(const EVP_PKEY *key);
void exchange(EVP_PKEY *sender, EVP_PKEY *receiver);
void use(const char *name);

/* Takes keys, and counts the calls of getrandom. A batch makes one, and so does a key of X25519. */
int draws_for(int keys, const char *name);

/* Takes a pure group's keys until a batch has just been made. With a long max_age, 31 are then left. */
void stock_up(const char *name);

/* For direct calls of the module's functions, from tables named `base`, `keymgmt` and `kem`. */
const OSSL_DISPATCH *functions(const OSSL_PROVIDER *provider, int operation, const char *name);
const OSSL_DISPATCH *find(const OSSL_DISPATCH *table, int id);

#define BASE(ID, name) OSSL_FUNC_provider_##name(find(base, OSSL_FUNC_PROVIDER_##ID))
#define KEYMGMT(ID, name) OSSL_FUNC_keymgmt_##name(find(keymgmt, OSSL_FUNC_KEYMGMT_##ID))
#define KEM(ID, name) OSSL_FUNC_kem_##name(find(kem, OSSL_FUNC_KEM_##ID))

/* Whether the oldest error is the provider's, with this reason and text. Empties the queue. */
bool raised(const char *reason, const char *text);

/* Describes the first writable mapping that matches, if any. Allocates nothing, which could overwrite
 * what is looked for. */
const char *find_mapping(bool (*matches)(const unsigned char *memory, size_t len));

/* The module's calls of getrandom come to the harness, which counts them and runs this hook first.
 * If the hook returns false, the call fails. */
extern bool (*_Atomic on_getrandom)(void);
extern atomic_int getrandom_calls;

#endif
