/* The process exits, and OpenSSL cleans up, while two threads are in the module making batches.
 *
 * One came through EVP and stays paused, since libcrypto crashes on any thread that returns to it
 * after its cleanup. The other called the module directly, and so can finish its batch. */

#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>

#include "harness.h"

static sem_t refilling, cleaned_up, never;
static _Thread_local sem_t *resume;
static pthread_t through_evp, direct;
static const OSSL_DISPATCH *keymgmt;

static bool pause_refill(void) {
    sem_post(&refilling);
    sem_wait(resume);
    return true;
}

static void *refill_through_evp(void *name) {
    resume = &never;
    return generate(name);
}

static void *refill_directly(void *generator) {
    resume = &cleaned_up;
    return KEYMGMT(GEN, gen)(generator, NULL, NULL);
}

static void finish_refill(void) {
    void *key;
    sem_post(&cleaned_up);
    CHECK(!pthread_join(direct, &key) && KEYMGMT(VALIDATE, validate)(key, EVP_PKEY_KEYPAIR, 0));
    KEYMGMT(FREE, free)(key);
}

void test_exit(void) {
    CHECK(!sem_init(&refilling, 0, 0) && !sem_init(&cleaned_up, 0, 0) && !sem_init(&never, 0, 0));
    CHECK(!atexit(finish_refill));
    /* These empty the pool, and make the next batch a full one. */
    stock_up("sntrup761");
    CHECK(draws_for(31, "sntrup761") == 0);

    OSSL_PROVIDER *provider = OSSL_PROVIDER_load(NULL, "sntrup");
    keymgmt = functions(provider, OSSL_OP_KEYMGMT, "sntrup761");
    void *context = OSSL_PROVIDER_get0_provider_ctx(provider);
    void *generator = KEYMGMT(GEN_INIT, gen_init)(context, EVP_PKEY_KEYPAIR, NULL);
    OSSL_PROVIDER_unload(provider);

    on_getrandom = pause_refill;
    CHECK(!pthread_create(&through_evp, NULL, refill_through_evp, "sntrup761"));
    CHECK(!pthread_create(&direct, NULL, refill_directly, generator));
    sem_wait(&refilling);
    sem_wait(&refilling);
    on_getrandom = NULL;
}
