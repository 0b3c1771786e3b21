/* A snapshot of a quiet process has no key that the process will use, unless max_age asks for that. */

#include <sys/mman.h>
#include <time.h>

#include "harness.h"

static int snapshot;

static bool save(const unsigned char *memory, size_t len) {
    CHECK(write(snapshot, memory, len) == (ssize_t)len);
    return false;
}

static bool snapshot_has_the_next_key(const char *settings, const char *pure, const char *next) {
    load(settings);
    stock_up(pure);
    CHECK(!nanosleep(&(struct timespec){.tv_nsec = 110000000}, NULL));
    CHECK((snapshot = memfd_create("snapshot", 0)) >= 0 && !find_mapping(save));

    EVP_PKEY *key = generate(next);
    bytes sk = private_bytes(key);
    size_t len = lseek(snapshot, 0, SEEK_CUR);
    void *saved = mmap(NULL, len, PROT_READ, MAP_PRIVATE, snapshot, 0);
    CHECK(saved != MAP_FAILED);
    /* These bytes are of f, in a hybrid too. */
    bool is_there = memmem(saved, len, sk.data + 32, 64) != NULL;
    CHECK(!munmap(saved, len) && !close(snapshot));
    EVP_PKEY_free(key);
    unload();
    return is_there;
}

void test_snapshots(void) {
    const char *names[] = {"sntrup761", "x25519_sntrup761"};
    for (size_t i = 0; i < COUNT(names); i++) {
        CHECK(snapshot_has_the_next_key("max_age = 1h", names[0], names[i]));
        CHECK(!snapshot_has_the_next_key("", names[0], names[i]));
    }
    CHECK(!snapshot_has_the_next_key("max_batch = 128", names[0], names[0]));
}
