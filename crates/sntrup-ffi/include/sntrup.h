/* Streamlined NTRU Prime, a post-quantum key encapsulation mechanism.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * Each parameter set has these functions. The usual choice is sntrup761.
 *
 *   keypair        makes a public key pk and a secret key sk.
 *   keypair_batch  makes n pairs, several times faster. Pair i is at pk + i * PUBLICKEYBYTES and
 *                  sk + i * SECRETKEYBYTES.
 *   enc            makes a shared key, and the ciphertext ct that carries it to the owner of pk.
 *   dec            recovers the shared key. A forged ciphertext is no error: it gives a key that
 *                  the sender cannot know.
 *
 * They take a fresh seed from the operating system, which needs no /dev. keypair_with_rng and
 * enc_with_rng take all their randomness from your generator instead, and the same bytes give the
 * same results in every release and in other implementations of the specification.
 *
 * They return 0 on success. Otherwise they return a code below, and every output that is not null
 * is zero, except that SNTRUP_ERROR_COUNT writes nothing. Never use a key from a call that failed.
 * A bug in the library prints a line and aborts the program. Nothing unwinds into C.
 *
 * Buffers need no alignment, and outputs need not be initialised. An output may overlap an input,
 * but not another output. The library keeps no keys or generator between calls, so it is safe in
 * threads and after fork. It wipes its own copies of secrets, and sk and key are yours to wipe.
 *
 * Key generation needs 16 KiB of stack, and the heap for at most 64 keys, whatever n is. enc and dec
 * need no heap: for sntrup761 they need 24 and 28 KiB of stack, and for any set 48 KiB.
 *
 * A fibre needs that much beyond its own frames and any signal handler's. Every call writes to all
 * that it needs, so without a guard page too little corrupts the memory below. 64 KiB suits any
 * set. An OpenSSL asynchronous job's 32 KiB do not suit enc or dec: use the provider there.
 */

#ifndef SNTRUP_H
#define SNTRUP_H

#include <stddef.h>

/* The version of this header. sntrup_version gives that of the library. */
#define SNTRUP_VERSION "0.1.2"
#define SNTRUP_VERSION_MAJOR 0
#define SNTRUP_VERSION_MINOR 1
#define SNTRUP_VERSION_PATCH 2

#define SNTRUP_ERROR_NULL (-1)       /* A pointer is null. */
#define SNTRUP_ERROR_COUNT (-2)      /* n is 0, or more than SNTRUP_MAX_BATCH. */
#define SNTRUP_ERROR_OVERLAP (-3)    /* Two outputs overlap. */
#define SNTRUP_ERROR_SECRET_KEY (-4) /* sk is damaged. */
#define SNTRUP_ERROR_RANDOM (-5)     /* The generator failed, or gave 64 unusable polynomials. */
#define SNTRUP_ERROR_MEMORY (-6)     /* Key generation could not allocate memory. */
#define SNTRUP_ERROR_INTERNAL (-7)   /* The machine miscalculated. */

#define SNTRUP_MAX_BATCH 524288

#ifdef __GNUC__
#define SNTRUP_MUST_USE __attribute__((__warn_unused_result__))
#else
#define SNTRUP_MUST_USE
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Both return a constant string, which is never null. sntrup_strerror takes any number. */
const char *sntrup_version(void);
const char *sntrup_strerror(int code);

/* Your generator. It fills out with len unpredictable bytes and returns 0, or returns anything else to
 * fail the call. It gets the context that you gave, which may be null, and requests of up to 5108 bytes.
 * It must return, so no longjmp and no exception, and must leave the call's other arguments alone.
 * It runs on the caller's thread. Its frames add to the call's stack, and are its own to wipe. */
typedef int sntrup_rng(void *context, unsigned char *out, size_t len);

#define crypto_kem_sntrup653_PUBLICKEYBYTES 994
#define crypto_kem_sntrup653_SECRETKEYBYTES 1518
#define crypto_kem_sntrup653_CIPHERTEXTBYTES 897
#define crypto_kem_sntrup653_BYTES 32
SNTRUP_MUST_USE int crypto_kem_sntrup653_keypair(unsigned char *pk, unsigned char *sk);
SNTRUP_MUST_USE int crypto_kem_sntrup653_keypair_batch(unsigned char *pk, unsigned char *sk, unsigned n);
SNTRUP_MUST_USE int crypto_kem_sntrup653_enc(unsigned char *ct, unsigned char *key, const unsigned char *pk);
SNTRUP_MUST_USE int crypto_kem_sntrup653_dec(unsigned char *key, const unsigned char *ct, const unsigned char *sk);
SNTRUP_MUST_USE int crypto_kem_sntrup653_keypair_with_rng(unsigned char *pk, unsigned char *sk, sntrup_rng *rng, void *context);
SNTRUP_MUST_USE int crypto_kem_sntrup653_enc_with_rng(unsigned char *ct, unsigned char *key, const unsigned char *pk, sntrup_rng *rng, void *context);

#define crypto_kem_sntrup761_PUBLICKEYBYTES 1158
#define crypto_kem_sntrup761_SECRETKEYBYTES 1763
#define crypto_kem_sntrup761_CIPHERTEXTBYTES 1039
#define crypto_kem_sntrup761_BYTES 32
SNTRUP_MUST_USE int crypto_kem_sntrup761_keypair(unsigned char *pk, unsigned char *sk);
SNTRUP_MUST_USE int crypto_kem_sntrup761_keypair_batch(unsigned char *pk, unsigned char *sk, unsigned n);
SNTRUP_MUST_USE int crypto_kem_sntrup761_enc(unsigned char *ct, unsigned char *key, const unsigned char *pk);
SNTRUP_MUST_USE int crypto_kem_sntrup761_dec(unsigned char *key, const unsigned char *ct, const unsigned char *sk);
SNTRUP_MUST_USE int crypto_kem_sntrup761_keypair_with_rng(unsigned char *pk, unsigned char *sk, sntrup_rng *rng, void *context);
SNTRUP_MUST_USE int crypto_kem_sntrup761_enc_with_rng(unsigned char *ct, unsigned char *key, const unsigned char *pk, sntrup_rng *rng, void *context);

#define crypto_kem_sntrup857_PUBLICKEYBYTES 1322
#define crypto_kem_sntrup857_SECRETKEYBYTES 1999
#define crypto_kem_sntrup857_CIPHERTEXTBYTES 1184
#define crypto_kem_sntrup857_BYTES 32
SNTRUP_MUST_USE int crypto_kem_sntrup857_keypair(unsigned char *pk, unsigned char *sk);
SNTRUP_MUST_USE int crypto_kem_sntrup857_keypair_batch(unsigned char *pk, unsigned char *sk, unsigned n);
SNTRUP_MUST_USE int crypto_kem_sntrup857_enc(unsigned char *ct, unsigned char *key, const unsigned char *pk);
SNTRUP_MUST_USE int crypto_kem_sntrup857_dec(unsigned char *key, const unsigned char *ct, const unsigned char *sk);
SNTRUP_MUST_USE int crypto_kem_sntrup857_keypair_with_rng(unsigned char *pk, unsigned char *sk, sntrup_rng *rng, void *context);
SNTRUP_MUST_USE int crypto_kem_sntrup857_enc_with_rng(unsigned char *ct, unsigned char *key, const unsigned char *pk, sntrup_rng *rng, void *context);

#define crypto_kem_sntrup953_PUBLICKEYBYTES 1505
#define crypto_kem_sntrup953_SECRETKEYBYTES 2254
#define crypto_kem_sntrup953_CIPHERTEXTBYTES 1349
#define crypto_kem_sntrup953_BYTES 32
SNTRUP_MUST_USE int crypto_kem_sntrup953_keypair(unsigned char *pk, unsigned char *sk);
SNTRUP_MUST_USE int crypto_kem_sntrup953_keypair_batch(unsigned char *pk, unsigned char *sk, unsigned n);
SNTRUP_MUST_USE int crypto_kem_sntrup953_enc(unsigned char *ct, unsigned char *key, const unsigned char *pk);
SNTRUP_MUST_USE int crypto_kem_sntrup953_dec(unsigned char *key, const unsigned char *ct, const unsigned char *sk);
SNTRUP_MUST_USE int crypto_kem_sntrup953_keypair_with_rng(unsigned char *pk, unsigned char *sk, sntrup_rng *rng, void *context);
SNTRUP_MUST_USE int crypto_kem_sntrup953_enc_with_rng(unsigned char *ct, unsigned char *key, const unsigned char *pk, sntrup_rng *rng, void *context);

#define crypto_kem_sntrup1013_PUBLICKEYBYTES 1623
#define crypto_kem_sntrup1013_SECRETKEYBYTES 2417
#define crypto_kem_sntrup1013_CIPHERTEXTBYTES 1455
#define crypto_kem_sntrup1013_BYTES 32
SNTRUP_MUST_USE int crypto_kem_sntrup1013_keypair(unsigned char *pk, unsigned char *sk);
SNTRUP_MUST_USE int crypto_kem_sntrup1013_keypair_batch(unsigned char *pk, unsigned char *sk, unsigned n);
SNTRUP_MUST_USE int crypto_kem_sntrup1013_enc(unsigned char *ct, unsigned char *key, const unsigned char *pk);
SNTRUP_MUST_USE int crypto_kem_sntrup1013_dec(unsigned char *key, const unsigned char *ct, const unsigned char *sk);
SNTRUP_MUST_USE int crypto_kem_sntrup1013_keypair_with_rng(unsigned char *pk, unsigned char *sk, sntrup_rng *rng, void *context);
SNTRUP_MUST_USE int crypto_kem_sntrup1013_enc_with_rng(unsigned char *ct, unsigned char *key, const unsigned char *pk, sntrup_rng *rng, void *context);

#define crypto_kem_sntrup1277_PUBLICKEYBYTES 2067
#define crypto_kem_sntrup1277_SECRETKEYBYTES 3059
#define crypto_kem_sntrup1277_CIPHERTEXTBYTES 1847
#define crypto_kem_sntrup1277_BYTES 32
SNTRUP_MUST_USE int crypto_kem_sntrup1277_keypair(unsigned char *pk, unsigned char *sk);
SNTRUP_MUST_USE int crypto_kem_sntrup1277_keypair_batch(unsigned char *pk, unsigned char *sk, unsigned n);
SNTRUP_MUST_USE int crypto_kem_sntrup1277_enc(unsigned char *ct, unsigned char *key, const unsigned char *pk);
SNTRUP_MUST_USE int crypto_kem_sntrup1277_dec(unsigned char *key, const unsigned char *ct, const unsigned char *sk);
SNTRUP_MUST_USE int crypto_kem_sntrup1277_keypair_with_rng(unsigned char *pk, unsigned char *sk, sntrup_rng *rng, void *context);
SNTRUP_MUST_USE int crypto_kem_sntrup1277_enc_with_rng(unsigned char *ct, unsigned char *key, const unsigned char *pk, sntrup_rng *rng, void *context);

#ifdef __cplusplus
}
#endif

#endif
