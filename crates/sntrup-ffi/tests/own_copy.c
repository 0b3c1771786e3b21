/* A program that has some of the functions itself, and takes the rest from the static library. */

#include <sntrup.h>

enum { OWN = 42 };

int crypto_kem_sntrup761_keypair_batch(unsigned char *pk, unsigned char *sk, unsigned n) {
    (void)pk, (void)sk, (void)n;
    return OWN;
}

int crypto_kem_sntrup653_keypair(unsigned char *pk, unsigned char *sk) {
    (void)pk, (void)sk;
    return OWN;
}

int main(void) {
    static unsigned char pk[crypto_kem_sntrup857_PUBLICKEYBYTES], sk[crypto_kem_sntrup857_SECRETKEYBYTES];
    return crypto_kem_sntrup653_keypair(pk, sk) != OWN || crypto_kem_sntrup761_keypair_batch(pk, sk, 1) != OWN ||
           crypto_kem_sntrup761_keypair(pk, sk) != 0 || crypto_kem_sntrup857_keypair(pk, sk) != 0;
}
