/* libsntrup-dropin: sntrup761 for programs that ignore its return codes, as OpenSSH and Dropbear do.
 *
 * They would go on with a key of zeros, so a failure stops them. The linker's --wrap sends their calls
 * here, and past their own copy. */

#include <sntrup.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Not stdio, which may make calls that sshd's sandbox forbids. */
static void say(const char *words) {
    if (write(STDERR_FILENO, words, strlen(words)) < 0) abort();
}

static int checked(const char *heading, int error) {
    if (!error) return 0;
    say(heading);
    say(sntrup_strerror(error));
    say("\n");
    abort();
}

int __wrap_crypto_kem_sntrup761_keypair(unsigned char *pk, unsigned char *sk) {
    return checked("sntrup761: keypair failed: ", crypto_kem_sntrup761_keypair(pk, sk));
}

int __wrap_crypto_kem_sntrup761_enc(unsigned char *ct, unsigned char *key, const unsigned char *pk) {
    return checked("sntrup761: enc failed: ", crypto_kem_sntrup761_enc(ct, key, pk));
}

int __wrap_crypto_kem_sntrup761_dec(unsigned char *key, const unsigned char *ct, const unsigned char *sk) {
    return checked("sntrup761: dec failed: ", crypto_kem_sntrup761_dec(key, ct, sk));
}
