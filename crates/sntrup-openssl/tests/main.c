/* Usage: PROGRAM ROUNDS SUITE...    Run it from the top of the repository. */

#include <stdlib.h>

#include "harness.h"

int rounds;

static const struct {
    const char *name;
    void (*run)(void);
} SUITES[] = {
    {"keys", test_keys},         {"vectors", test_vectors},     {"errors", test_errors},
    {"dispatch", test_dispatch}, {"settings", test_settings},   {"tls", test_tls},
    {"wiping", test_wiping},     {"unloading", test_unloading}, {"threads", test_threads},
    {"fork", test_fork},         {"exit", test_exit},           {"memory", test_memory},
    {"files", test_files},       {"ciphers", test_ciphers},     {"integers", test_integers},
    {"streams", test_streams},   {"alerts", test_alerts},       {"dtls", test_dtls},
    {"damage", test_damage},     {"snapshots", test_snapshots}, {"stored", test_stored},
};

int main(int argc, char **argv) {
    CHECK(argc > 2 && (rounds = atoi(argv[1])) > 0);
    for (char **name = argv + 2; *name; name++) {
        size_t i = 0;
        while (strcmp(SUITES[i].name, *name)) CHECK(++i < COUNT(SUITES));
        SUITES[i].run();
        CHECK(ERR_peek_error() == 0);
    }
    /* From version 4 on, OpenSSL does not clean up at exit unless it is asked. */
    OPENSSL_cleanup();
    return 0;
}
