/* The provider's section of the configuration reaches the pools. Each batch draws one seed. */

#include "harness.h"

static int batches_for(int keys, const char *name) {
    int before = getrandom_calls;
    while (keys--) EVP_PKEY_free(generate(name));
    return getrandom_calls - before;
}

static int batches_for_31_keys(const char *settings) {
    load(settings);
    int batches = batches_for(31, "sntrup653");
    unload();
    return batches;
}

static void a_hybrid_shares_the_pool_of_its_set(void) {
    load("");
    CHECK(batches_for(4, "sntrup761") == 3);
    /* Three keys are left, so these draws are all for X25519. */
    CHECK(batches_for(3, "x25519_sntrup761") == 3);
    CHECK(batches_for(1, "sntrup761") == 1);
    unload();
}

void test_settings(void) {
    /* Batches double, from a single key. */
    CHECK(batches_for_31_keys("") == 5);
    CHECK(batches_for_31_keys("max_batch = 4") == 9);
    CHECK(batches_for_31_keys("pooling = off") == 31);
    a_hybrid_shares_the_pool_of_its_set();
}
