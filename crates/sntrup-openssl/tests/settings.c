/* The provider's section of the configuration reaches the pools. Each batch draws one seed. */

#include "harness.h"

static int batches_for_64_keys(const char *settings) {
    load(settings);
    stock_up("sntrup653");
    int batches = draws_for(64, "sntrup653");
    unload();
    return batches;
}

static void a_hybrid_shares_the_pool_of_its_set(void) {
    load("max_age = 1h");
    stock_up("sntrup761");
    /* These draws are all for X25519. */
    CHECK(draws_for(31, "x25519_sntrup761") == 31);
    CHECK(draws_for(1, "sntrup761") == 1);
    unload();
}

void test_settings(void) {
    CHECK(batches_for_64_keys("max_age = 1h") == 2);
    CHECK(batches_for_64_keys("max_age = 1h\nmax_batch = 4") == 16);
    CHECK(batches_for_64_keys("max_age = 1h\npooling = off") == 64);
    CHECK(batches_for_64_keys("max_age = 1ns") == 64);
    CHECK(batches_for_64_keys("max_age = 0") == 64);
    /* The size of a batch then depends on the machine's speed. */
    CHECK(batches_for_64_keys("") < 64);
    a_hybrid_shares_the_pool_of_its_set();
}
