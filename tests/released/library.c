/* Uses every function of the C library, through the header as it was released. */

#include "files.h"
#include "sntrup.h"

static unsigned char pk[2 * 4096], sk[2 * 4096], ct[4096], sent[32], received[32];

#define USE(set) USE_NAMED(#set, crypto_kem_##set)
#define USE_NAMED(name, kem) \
    do { \
        bytes key = stored(name, "sk"), sealed = stored(name, "ct"), secret = stored(name, "secret"); \
        CHECK(key.len == kem##_SECRETKEYBYTES && sealed.len == kem##_CIPHERTEXTBYTES); \
        CHECK(kem##_dec(received, sealed.data, key.data) == 0 && !memcmp(received, secret.data, kem##_BYTES)); \
        CHECK(kem##_keypair(pk, sk) == 0 && kem##_keypair_batch(pk, sk, 2) == 0); \
        CHECK(kem##_enc(ct, sent, pk + kem##_PUBLICKEYBYTES) == 0); \
        CHECK(kem##_dec(received, ct, sk + kem##_SECRETKEYBYTES) == 0 && !memcmp(sent, received, 32)); \
        CHECK(kem##_keypair(pk, NULL) == SNTRUP_ERROR_NULL && kem##_keypair(pk, pk) == SNTRUP_ERROR_OVERLAP); \
        CHECK(kem##_keypair_batch(pk, sk, SNTRUP_MAX_BATCH + 1) == SNTRUP_ERROR_COUNT); \
        key.data[key.len - 1] ^= 1; \
        CHECK(kem##_dec(received, ct, key.data) == SNTRUP_ERROR_SECRET_KEY); \
    } while (0)

int main(void) {
    USE(sntrup653);
    USE(sntrup761);
    USE(sntrup857);
    USE(sntrup953);
    USE(sntrup1013);
    USE(sntrup1277);
    return 0;
}
