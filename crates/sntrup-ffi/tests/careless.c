/* Makes an exchange as OpenSSH does, with no look at the return codes. An argument names a call to spoil. */

#include <string.h>

int crypto_kem_sntrup761_keypair(unsigned char *pk, unsigned char *sk);
int crypto_kem_sntrup761_enc(unsigned char *ct, unsigned char *key, const unsigned char *pk);
int crypto_kem_sntrup761_dec(unsigned char *key, const unsigned char *ct, const unsigned char *sk);

int main(int argc, char **argv) {
    static unsigned char pk[1158], sk[1763], ct[1039], sent[32], received[32];
    const char *spoilt = argc > 1 ? argv[1] : "";
    crypto_kem_sntrup761_keypair(pk, strcmp(spoilt, "keypair") ? sk : NULL);
    crypto_kem_sntrup761_enc(ct, sent, strcmp(spoilt, "enc") ? pk : NULL);
    sk[sizeof sk - 1] ^= !strcmp(spoilt, "dec");
    crypto_kem_sntrup761_dec(received, ct, sk);
    return memcmp(sent, received, sizeof sent) != 0;
}
