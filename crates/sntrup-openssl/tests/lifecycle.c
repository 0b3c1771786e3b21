/* Loading, unloading, threads and fork. */

#include <pthread.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "harness.h"

enum { WORKERS = 4, KEYS_EACH = 40, PREFIX = 16 };

/* How many of the process's mappings have `text` in their description. */
static int mappings(const char *text) {
    char line[1024];
    int count = 0;
    FILE *file = fopen("/proc/self/smaps", "r");
    while (fgets(line, sizeof line, file)) count += strstr(line, text) != NULL;
    fclose(file);
    return count;
}

/* The pools' pages are marked wipe-on-fork or are shared, and Valgrind does not track them. */
static void check_mapped(bool expected) {
    CHECK((mappings("libsntrup_openssl") > 0) == expected);
    CHECK((mappings(" wf ") > 0) == expected);
    CHECK((mappings("/dev/zero") > 0) == expected);
}

static void load_and_use(int round) {
    const char *name = GROUPS[round % COUNT(GROUPS)].name;
    load("max_age = 1h");
    /* The eighth take leaves a key in the pool. */
    draws_for(7, name);
    use(name);
    CHECK(!import(name, NULL, NULL));
    ERR_clear_error();
}

void test_unloading(void) {
    for (int round = 0; round < rounds; round++) {
        load_and_use(round);
        check_mapped(true);
        unload();
        check_mapped(false);
    }
}

/* Each worker's public keys, cut short. */
typedef unsigned char prefixes[KEYS_EACH][PREFIX];

static void take_keys(prefixes taken) {
    for (int i = 0; i < KEYS_EACH; i++) {
        EVP_PKEY *key = generate("sntrup653");
        exchange(key, key);
        bytes pk = public_bytes(key);
        memcpy(taken[i], pk.data, sizeof taken[i]);
        EVP_PKEY_free(key);
    }
}

static void check_all_differ(prefixes *taken) {
    const unsigned char *all = (const unsigned char *)taken;
    for (size_t i = 0; i < WORKERS * sizeof *taken; i += PREFIX)
        for (size_t j = 0; j < i; j += PREFIX) CHECK(memcmp(all + i, all + j, PREFIX));
}

/* The stacks are as small as those of musl's threads. */
static void run_workers(void *(*work)(void *), prefixes *taken) {
    pthread_t threads[WORKERS];
    pthread_attr_t small;
    CHECK(!pthread_attr_init(&small) && !pthread_attr_setstacksize(&small, 128 << 10));
    for (int i = 0; i < WORKERS; i++) CHECK(!pthread_create(&threads[i], &small, work, taken[i]));
    for (int i = 0; i < WORKERS; i++) CHECK(!pthread_join(threads[i], NULL));
    pthread_attr_destroy(&small);
}

static OSSL_LIB_CTX *shared_library;
static EVP_PKEY *shared_key;

static void *share_a_provider(void *taken) {
    library = shared_library;
    take_keys(taken);
    exchange(shared_key, shared_key);

    /* These need the most stack. */
    use("sntrup1277");
    bytes sk = private_bytes(shared_key);
    EVP_PKEY *copy = import("sntrup1277", NULL, &sk);
    CHECK(copy != NULL);
    EVP_PKEY_free(copy);
    return NULL;
}

/* Each thread ends after its last unload, when any destructor it had for the module is gone. */
static void *have_a_provider_each(void *unused) {
    for (int round = 0; round < rounds; round++) {
        load_and_use(round);
        unload();
    }
    return unused;
}

void test_threads(void) {
    prefixes taken[WORKERS];
    load("max_age = 1h");
    shared_library = library;
    shared_key = generate("sntrup1277");
    run_workers(share_a_provider, taken);
    check_all_differ(taken);
    EVP_PKEY_free(shared_key);
    unload();

    run_workers(have_a_provider_each, taken);
    check_mapped(false);
}

void test_fork(void) {
    int access = PROT_READ | PROT_WRITE, status;
    prefixes *taken = mmap(NULL, WORKERS * sizeof *taken, access, MAP_SHARED | MAP_ANON, -1, 0);
    CHECK(taken != MAP_FAILED);
    load("max_age = 1h");
    stock_up("sntrup653");

    for (int i = 1; i < WORKERS; i++) {
        if (fork() == 0) {
            take_keys(taken[i]);
            unload();
            _exit(0);
        }
    }
    take_keys(taken[0]);
    for (int i = 1; i < WORKERS; i++) CHECK(wait(&status) > 0 && status == 0);
    check_all_differ(taken);
    unload();
    munmap(taken, WORKERS * sizeof *taken);
}
