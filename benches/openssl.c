/* Handshakes per second inside OpenSSL, for each group. scripts/adapters/openssl-bench runs it.
 * Usage: PROGRAM ROUNDS */

#include <stdlib.h>
#include <strings.h>
#include <time.h>

#include "../crates/sntrup-openssl/tests/check.h"
#include "../crates/sntrup-openssl/tests/handshake.h"

/* Each turn is a burst to its pool, and pays for any keys that expire before the next. */
enum { HANDSHAKES = 32, MAX_ROUNDS = 2000 };

enum { SNTRUP761, SNTRUP857, HYBRID, X25519, P256, GROUPS };

static const char *const NAMES[GROUPS] = {"sntrup761", "sntrup857", "x25519_sntrup761", "x25519",
                                          "secp256r1"};

static double rates[GROUPS][MAX_ROUNDS];
static int rounds;

static double now(void) {
    struct timespec time;
    CHECK(clock_gettime(CLOCK_MONOTONIC, &time) == 0);
    return time.tv_sec + time.tv_nsec / 1e9;
}

static double sample(struct endpoints endpoints, const char *name) {
    double start = now();
    for (int i = 0; i < HANDSHAKES; i++) {
        SSL *client = handshake(endpoints);
        CHECK(client && SSL_version(client) == TLS1_3_VERSION && !SSL_session_reused(client));
        CHECK(!strcasecmp(SSL_group_to_name(client, SSL_get_negotiated_group(client)), name));
        SSL_free(client);
    }
    return HANDSHAKES / (now() - start);
}

static int ascending(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

struct quartiles {
    double low, median, high;
};

/* Of the rates, or of their ratios to another group's in the same rounds. */
static struct quartiles quartiles(const double *ours, const double *theirs) {
    double values[MAX_ROUNDS];
    for (int i = 0; i < rounds; i++) values[i] = theirs ? ours[i] / theirs[i] : ours[i];
    qsort(values, rounds, sizeof *values, ascending);
    return (struct quartiles){values[rounds / 4], values[rounds / 2], values[3 * rounds / 4]};
}

static void report(void) {
    printf("%s, RSA-2048, %d rounds of %d handshakes\n", OpenSSL_version(OPENSSL_VERSION), rounds,
           HANDSHAKES);
    printf("%-17s %10s   %-29s%s\n", "group", "per second", "of x25519 (quartiles)", "of P-256");
    for (int group = 0; group < GROUPS; group++) {
        printf("%-17s %10.0f", NAMES[group], quartiles(rates[group], NULL).median);
        for (int rival = X25519; group < X25519 && rival <= P256; rival++) {
            struct quartiles ratio = quartiles(rates[group], rates[rival]);
            printf("   %.3f (%.3f-%.3f)       ", ratio.median, ratio.low, ratio.high);
        }
        putchar('\n');
    }
}

int main(int argc, char **argv) {
    if (argc != 2 || (rounds = atoi(argv[1])) < 1 || rounds > MAX_ROUNDS) {
        fprintf(stderr, "expected a number of rounds, from 1 to %d\n", MAX_ROUNDS);
        return 2;
    }
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "RSA", (size_t)2048);
    struct endpoints endpoints[GROUPS];
    for (int group = 0; group < GROUPS; group++) {
        endpoints[group] = endpoints_new(NULL, key, NAMES[group]);
        /* Warms the caches. */
        for (int i = 0; i < 3; i++) sample(endpoints[group], NAMES[group]);
    }

    /* The groups take turns, so that a drift in the machine's speed affects all alike. */
    for (int round = 0; round < rounds; round++) {
        for (int turn = 0; turn < GROUPS; turn++) {
            int group = (round + turn) % GROUPS;
            rates[group][round] = sample(endpoints[group], NAMES[group]);
        }
    }
    report();

    for (int group = 0; group < GROUPS; group++) endpoints_free(endpoints[group]);
    EVP_PKEY_free(key);
    return 0;
}
