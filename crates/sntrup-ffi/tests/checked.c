/* A program's own way to stop on a failure, with the static library and the linker's --wrap. */

#include <stdio.h>
#include <stdlib.h>

#define CHECKED(name, parameters, arguments) \
    int __real_crypto_kem_sntrup761_##name parameters; \
    int __wrap_crypto_kem_sntrup761_##name parameters { \
        int error = __real_crypto_kem_sntrup761_##name arguments; \
        if (error == 0) return 0; \
        fprintf(stderr, "sntrup761: " #name " failed with code %d\n", error); \
        abort(); \
    }

CHECKED(keypair, (void *pk, void *sk), (pk, sk))
CHECKED(enc, (void *ct, void *key, const void *pk), (ct, key, pk))
CHECKED(dec, (void *key, const void *ct, const void *sk), (key, ct, sk))
