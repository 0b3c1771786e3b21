/* Tests the installed library. scripts/adapters/c-library builds this, and gives it the
 * vectors on standard input: each a line of its set's index, its operation and its fields in hex. */

#define _GNU_SOURCE
#include <errno.h>
#include <limits.h>
#include <malloc.h>
#include <pthread.h>
#include <sntrup.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* Programs that are already built have these numbers in them. */
_Static_assert(SNTRUP_ERROR_NULL == -1 && SNTRUP_ERROR_COUNT == -2 && SNTRUP_ERROR_OVERLAP == -3 &&
                   SNTRUP_ERROR_SECRET_KEY == -4 && SNTRUP_ERROR_RANDOM == -5 && SNTRUP_ERROR_MEMORY == -6 &&
                   SNTRUP_ERROR_INTERNAL == -7 && SNTRUP_MAX_BATCH == 524288,
               "a change needs a new soname");

typedef unsigned char byte;

struct set {
    const char *name;
    size_t pk_len, sk_len, ct_len;
    int (*keypair)(byte *, byte *);
    int (*keypair_batch)(byte *, byte *, unsigned);
    int (*enc)(byte *, byte *, const byte *);
    int (*dec)(byte *, const byte *, const byte *);
    int (*keypair_with_rng)(byte *, byte *, sntrup_rng *, void *);
    int (*enc_with_rng)(byte *, byte *, const byte *, sntrup_rng *, void *);
};

#define SET(n) \
    {#n, n##_PUBLICKEYBYTES, n##_SECRETKEYBYTES, n##_CIPHERTEXTBYTES, \
     n##_keypair, n##_keypair_batch, n##_enc, n##_dec, n##_keypair_with_rng, n##_enc_with_rng}

static const struct set SETS[] = {
    SET(crypto_kem_sntrup653), SET(crypto_kem_sntrup761),  SET(crypto_kem_sntrup857),
    SET(crypto_kem_sntrup953), SET(crypto_kem_sntrup1013), SET(crypto_kem_sntrup1277),
};

/* The set under test. */
static const struct set *set;

#define EACH_SET for (set = SETS; set < SETS + sizeof SETS / sizeof *SETS; set++)

#define CHECK(condition) check(condition, #condition, __LINE__)

static void check(int holds, const char *condition, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: %s fails for %s\n", __FILE__, line, condition, set->name);
    exit(1);
}

enum {
    KEY_LEN = 32,
    LONGEST = crypto_kem_sntrup1277_SECRETKEYBYTES,
    MANY = 130, /* Two whole chunks, and part of a third. */
    STACK = 128 << 10, /* The least that glibc gives a thread on some systems. */
    PAINT = 0xA5,
};

static byte pk[MANY * LONGEST + 1], sk[MANY * LONGEST + 1], ct[LONGEST];
static byte sent[KEY_LEN + 1], received[KEY_LEN + 1];

static void paint(void) {
    memset(pk, PAINT, sizeof pk);
    memset(sk, PAINT, sizeof sk);
    memset(ct, PAINT, sizeof ct);
    memset(sent, PAINT, sizeof sent);
    memset(received, PAINT, sizeof received);
}

static int all(const byte *bytes, size_t len, byte value) {
    return bytes[0] == value && memcmp(bytes, bytes + 1, len - 1) == 0;
}

/* Whether exactly len painted bytes were zeroed. */
static int zeroed(const byte *bytes, size_t len) {
    return all(bytes, len, 0) && bytes[len] == PAINT;
}

/* The library finds this in place of the C library's, so the test can break it and see its seeds. */
static int seeds_left = INT_MAX;
static _Thread_local byte *seed_copy;

ssize_t getrandom(void *buffer, size_t len, unsigned flags) {
    if (len > 0 && seeds_left != INT_MAX && seeds_left-- <= 0) {
        errno = EIO;
        return -1;
    }
    ssize_t result = syscall(SYS_getrandom, buffer, len, flags);
    if (seed_copy && len == KEY_LEN) memcpy(seed_copy, buffer, len);
    return result;
}

/* AddressSanitizer has its own heap, and needs more memory and stack. */
#ifndef __SANITIZE_ADDRESS__
#define HAS_PLAIN_MEMORY 1
#else
#define HAS_PLAIN_MEMORY 0
#endif

/* It finds this one too. Only keys and workspaces are aligned enough to come here. */
static int grants_left = INT_MAX;

int posix_memalign(void **block, size_t alignment, size_t size) {
    if (grants_left != INT_MAX && grants_left-- <= 0) return ENOMEM;
    return (*block = memalign(alignment, size)) ? 0 : ENOMEM;
}

static void exchange(const byte *public_key, const byte *secret_key) {
    CHECK(set->enc(ct, sent, public_key) == 0);
    CHECK(set->dec(received, ct, secret_key) == 0);
    CHECK(memcmp(sent, received, KEY_LEN) == 0 && !all(sent, KEY_LEN, 0));
}

static void test_lone_key(void) {
    paint();
    CHECK(set->keypair(pk, sk) == 0);
    exchange(pk, sk);
    CHECK(pk[set->pk_len] == PAINT && sk[set->sk_len] == PAINT && ct[set->ct_len] == PAINT);
    CHECK(sent[KEY_LEN] == PAINT && received[KEY_LEN] == PAINT);

    ct[0] ^= 1;
    CHECK(set->dec(received, ct, sk) == 0 && memcmp(sent, received, KEY_LEN) != 0);
}

static void test_batch(unsigned n) {
    paint();
    CHECK(set->keypair_batch(pk, sk, n) == 0);
    CHECK(pk[n * set->pk_len] == PAINT && sk[n * set->sk_len] == PAINT);
    for (unsigned i = 0; i < n; i++) {
        exchange(pk + i * set->pk_len, sk + i * set->sk_len);
        for (unsigned j = 0; j < i; j++)
            CHECK(memcmp(pk + i * set->pk_len, pk + j * set->pk_len, set->pk_len) != 0);
    }
}

/* Reads one word of hex, and returns the number of bytes. */
static size_t read_hex(byte *bytes, size_t room) {
    size_t len = 0;
    char pair[3];
    if (scanf(" ") == EOF) return 0;
    while (len < room && scanf("%2[0-9a-f]", pair) == 1) bytes[len++] = strtoul(pair, NULL, 16);
    return len;
}

/* Random bytes, handed out from the front until they run out. */
static struct tape {
    size_t len, used;
    byte bytes[1 << 16];
} tape;

static int play(void *context, byte *out, size_t len) {
    struct tape *from = context;
    CHECK(all(out, len, 0));
    if (len > from->len - from->used) return 1;
    memcpy(out, from->bytes + from->used, len);
    from->used += len;
    return 0;
}

static int stick(void *context, byte *out, size_t len) {
    memset(out, 0x20, len);
    return context != NULL;
}

static void read_tape(void) {
    tape.used = 0;
    tape.len = read_hex(tape.bytes, sizeof tape.bytes);
}

static int is_next(const byte *found, size_t len) {
    byte expected[LONGEST];
    return read_hex(expected, LONGEST) == len && memcmp(found, expected, len) == 0;
}

static void test_vectors(void) {
    int count = 0;
    char operation;
    seeds_left = 0; /* With a generator of its own, a program needs nothing from the system. */
    for (int index; scanf("%d %c%*s", &index, &operation) == 2; count++) {
        set = SETS + index;
        if (operation == 'k') {
            read_tape();
            CHECK(set->keypair_with_rng(pk, sk, play, &tape) == 0 && is_next(sk, set->sk_len));
            CHECK(memmem(sk, set->sk_len, pk, set->pk_len) != NULL);
        } else if (operation == 'e') {
            CHECK(read_hex(pk, LONGEST) == set->pk_len);
            read_tape();
            CHECK(set->enc_with_rng(ct, sent, pk, play, &tape) == 0);
            CHECK(is_next(ct, set->ct_len) && is_next(sent, KEY_LEN));
        } else {
            CHECK(read_hex(sk, LONGEST) == set->sk_len && read_hex(ct, LONGEST) == set->ct_len);
            CHECK(set->dec(received, ct, sk) == 0 && is_next(received, KEY_LEN));
        }
        CHECK(tape.used == tape.len);
    }
    seeds_left = INT_MAX;
    CHECK(count >= 120 && set->sk_len == LONGEST);
}

/* Checks a call's code, and that it zeroed the named output. */
#define FAILS(call, code, output, len) \
    (memset(output, PAINT, (len) + 1), CHECK(set->call == SNTRUP_ERROR_##code && zeroed(output, len)))

static void test_null_pointers(void) {
    FAILS(keypair(NULL, sk), NULL, sk, set->sk_len);
    FAILS(keypair(pk, NULL), NULL, pk, set->pk_len);
    FAILS(keypair_batch(NULL, sk, 3), NULL, sk, 3 * set->sk_len);
    FAILS(keypair_batch(pk, NULL, 3), NULL, pk, 3 * set->pk_len);
    CHECK(set->keypair_batch(NULL, NULL, SNTRUP_MAX_BATCH) == SNTRUP_ERROR_NULL);

    CHECK(set->keypair(pk, sk) == 0);
    FAILS(enc(NULL, sent, pk), NULL, sent, KEY_LEN);
    FAILS(enc(ct, NULL, pk), NULL, ct, set->ct_len);
    FAILS(enc(ct, sent, NULL), NULL, sent, KEY_LEN);
    FAILS(dec(received, NULL, sk), NULL, received, KEY_LEN);
    FAILS(dec(received, ct, NULL), NULL, received, KEY_LEN);
    CHECK(set->dec(NULL, ct, sk) == SNTRUP_ERROR_NULL);
}

static void test_bad_counts(void) {
    const unsigned counts[] = {0, SNTRUP_MAX_BATCH + 1, INT_MAX, UINT_MAX};
    paint();
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        CHECK(set->keypair_batch(pk, sk, counts[i]) == SNTRUP_ERROR_COUNT);
    CHECK(all(pk, sizeof pk, PAINT) && all(sk, sizeof sk, PAINT));
}

static void test_overlaps(void) {
    size_t both = set->pk_len + set->sk_len;
    FAILS(keypair(pk, pk + set->pk_len - 1), OVERLAP, pk, both - 1);
    FAILS(keypair(pk + set->sk_len - 1, pk), OVERLAP, pk, both - 1);
    FAILS(keypair_batch(pk, pk + 2 * set->pk_len - 1, 2), OVERLAP, pk, 2 * both - 1);
    FAILS(enc(ct, ct, pk), OVERLAP, ct, set->ct_len);

    /* Outputs may touch, and may replace inputs. */
    byte *secret_key = pk + set->pk_len;
    CHECK(set->keypair(pk, secret_key) == 0);
    CHECK(set->enc(pk, sent, pk) == 0);
    memcpy(ct, pk, set->ct_len);
    CHECK(set->dec(pk, pk, secret_key) == 0 && memcmp(pk, sent, KEY_LEN) == 0);
    CHECK(set->dec(secret_key, ct, secret_key) == 0 && memcmp(secret_key, sent, KEY_LEN) == 0);
}

static void test_damaged_keys(void) {
    CHECK(set->keypair(pk, sk) == 0);
    sk[set->sk_len - 1] ^= 1; /* The hash. */
    FAILS(dec(received, ct, sk), SECRET_KEY, received, KEY_LEN);
    sk[set->sk_len - 1] ^= 1;
    for (size_t at = 0; at < 2 * (set->sk_len - set->pk_len - 32) / 3; at++) { /* f and 1/g. */
        sk[at] ^= 1 << at % 8;
        FAILS(dec(received, ct, sk), SECRET_KEY, received, KEY_LEN);
        sk[at] ^= 1 << at % 8;
    }
    sk[0] ^= 1 + ((sk[0] & 3) == 2) * 2; /* One coefficient of f, to or from zero: the weight. */
    FAILS(dec(received, ct, sk), SECRET_KEY, received, KEY_LEN);
    sk[0] = 0xFF; /* A digit. */
    FAILS(dec(received, ct, sk), SECRET_KEY, received, KEY_LEN);
}

static void test_failing_generator(void) {
    seeds_left = 1; /* One chunk is written before the failure. */
    paint();
    FAILS(keypair_batch(pk, sk, MANY), RANDOM, sk, MANY * set->sk_len);
    CHECK(zeroed(pk, MANY * set->pk_len));
    FAILS(keypair(pk, sk), RANDOM, sk, set->sk_len);
    FAILS(enc(ct, sent, pk), RANDOM, sent, KEY_LEN);
    CHECK(zeroed(ct, set->ct_len));
    seeds_left = INT_MAX;
}

static void test_callers_generator(void) {
    FAILS(keypair_with_rng(pk, sk, NULL, &tape), NULL, sk, set->sk_len);
    FAILS(enc_with_rng(ct, sent, pk, NULL, &tape), NULL, sent, KEY_LEN);

    /* It fails at once, and then at a later request. */
    CHECK(getrandom(tape.bytes, sizeof tape.bytes, 0) == sizeof tape.bytes);
    tape.used = tape.len = 0;
    FAILS(enc_with_rng(ct, sent, pk, play, &tape), RANDOM, sent, KEY_LEN);
    tape.len = 5108;
    FAILS(keypair_with_rng(pk, sk, play, &tape), RANDOM, sk, set->sk_len);

    /* These bytes always select a g of zero. */
    FAILS(keypair_with_rng(pk, sk, stick, NULL), RANDOM, sk, set->sk_len);
}

/* This must run before the heap has grown. */
static void test_no_memory(void) {
    struct rlimit usual, tiny;
    CHECK(getrlimit(RLIMIT_DATA, &usual) == 0);
    tiny = (struct rlimit){1, usual.rlim_max};
    CHECK(setrlimit(RLIMIT_DATA, &tiny) == 0);
    FAILS(keypair_batch(pk, sk, MANY), MEMORY, sk, MANY * set->sk_len);
    CHECK(setrlimit(RLIMIT_DATA, &usual) == 0);
}

/* Key generation allocates its keys and then a workspace. The other calls need no heap. */
static void test_refused_allocations(void) {
    for (int grants = 0; grants < 2; grants++) {
        grants_left = grants;
        FAILS(keypair(pk, sk), MEMORY, sk, set->sk_len);
    }
    grants_left = 2;
    CHECK(set->keypair(pk, sk) == 0);
    exchange(pk, sk);
    grants_left = INT_MAX;
}

static void test_fork(void) {
    struct { byte pk[LONGEST], key[KEY_LEN]; } *child =
        mmap(NULL, sizeof *child, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    CHECK(child != MAP_FAILED && set->keypair(pk, sk) == 0);
    int status;
    pid_t pid = fork();
    if (pid == 0) _exit(set->enc(ct, child->key, pk) || set->keypair(child->pk, sk));
    CHECK(pid > 0 && waitpid(pid, &status, 0) == pid && status == 0);
    CHECK(set->enc(ct, sent, pk) == 0 && memcmp(sent, child->key, KEY_LEN) != 0);
    CHECK(set->keypair(pk, sk) == 0 && memcmp(pk, child->pk, set->pk_len) != 0);
    munmap(child, sizeof *child);
}

enum call { KEYPAIR, BATCH, ENC, DEC, KEYPAIR_WITH_RNG, ENC_WITH_RNG, PLANTED_COPY };

static byte seed[KEY_LEN];

static void *run_call(void *argument) {
    seed_copy = seed;
    enum call call = *(enum call *)argument;
    if (call == KEYPAIR) CHECK(set->keypair(pk, sk) == 0);
    if (call == BATCH) CHECK(set->keypair_batch(pk, sk, 5) == 0);
    if (call == ENC) CHECK(set->enc(ct, sent, pk) == 0);
    if (call == DEC) CHECK(set->dec(received, ct, sk) == 0);
    if (call == KEYPAIR_WITH_RNG) CHECK(set->keypair_with_rng(pk, sk, play, &tape) == 0);
    if (call == ENC_WITH_RNG) CHECK(set->enc_with_rng(ct, sent, pk, play, &tape) == 0);
    if (call == PLANTED_COPY) {
        volatile byte copy[16 << 10];
        for (size_t i = 0; i < KEY_LEN; i++) copy[i] = sent[i];
        (void)copy;
    }
    return NULL;
}

static int holds_part_of(const byte *stack, const byte *secret, size_t len) {
    for (size_t i = 0; i + 16 <= len; i += 16)
        if (memmem(stack, STACK, secret + i, 16)) return 1;
    return 0;
}

/* Makes the call in a thread with a small stack, above a page that faults. */
static int leaves_a_secret(enum call call) {
    size_t page = sysconf(_SC_PAGESIZE);
    byte *guard = mmap(NULL, page + STACK, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    byte *stack = guard + page;
    CHECK(guard != MAP_FAILED && mprotect(stack, STACK, PROT_READ | PROT_WRITE) == 0);
    pthread_t thread;
    pthread_attr_t options;
    CHECK(pthread_attr_init(&options) == 0 && pthread_attr_setstack(&options, stack, STACK) == 0);
    CHECK(pthread_create(&thread, &options, run_call, &call) == 0);
    CHECK(pthread_join(thread, NULL) == 0);

    /* A secret key is f, 1/g, the public key, rho and a hash. */
    size_t packed = (set->sk_len - set->pk_len - 32) / 3;
    int found = holds_part_of(stack, seed, KEY_LEN) || holds_part_of(stack, sent, KEY_LEN);
    for (byte *key = sk; key < sk + (call == BATCH ? 5 : 1) * set->sk_len; key += set->sk_len)
        found |= holds_part_of(stack, key, 2 * packed) ||
                 holds_part_of(stack, key + 2 * packed + set->pk_len, packed);
    munmap(guard, page + STACK);
    return found;
}

static void test_stack(void) {
    test_lone_key();
    CHECK(!leaves_a_secret(KEYPAIR));
    CHECK(!leaves_a_secret(BATCH));
    CHECK(!leaves_a_secret(ENC));
    CHECK(!leaves_a_secret(DEC) && memcmp(sent, received, KEY_LEN) == 0);
    tape.used = 0, tape.len = sizeof tape.bytes;
    CHECK(!leaves_a_secret(KEYPAIR_WITH_RNG));
    CHECK(!leaves_a_secret(ENC_WITH_RNG));
    CHECK(leaves_a_secret(PLANTED_COPY));
}

static void test_words(void) {
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", SNTRUP_VERSION_MAJOR, SNTRUP_VERSION_MINOR, SNTRUP_VERSION_PATCH);
    CHECK(strcmp(version, SNTRUP_VERSION) == 0 && strcmp(version, sntrup_version()) == 0);

    CHECK(strstr(sntrup_strerror(SNTRUP_ERROR_SECRET_KEY), "damaged") != NULL);
    for (int code = 1; code >= SNTRUP_ERROR_INTERNAL; code--)
        for (int other = 1; other > code; other--) CHECK(strcmp(sntrup_strerror(code), sntrup_strerror(other)) != 0);
    CHECK(strstr(sntrup_strerror(INT_MIN), "unknown") && strstr(sntrup_strerror(INT_MAX), "unknown"));
}

int main(int argc, char **argv) {
    /* An emulator is too slow for the rest, and does not keep limits on memory. */
    int only_vectors = argc > 1 && strcmp(argv[1], "--vectors") == 0;
    if (HAS_PLAIN_MEMORY && !only_vectors) EACH_SET test_no_memory();
    set = SETS;
    test_words();
    test_vectors();
    if (only_vectors) EACH_SET test_batch(3);
    if (!only_vectors) EACH_SET {
        test_lone_key();
        test_batch(1);
        test_batch(64);
        test_batch(MANY);
        test_null_pointers();
        test_bad_counts();
        test_overlaps();
        test_damaged_keys();
        test_failing_generator();
        test_callers_generator();
        test_refused_allocations();
        test_fork();
        if (HAS_PLAIN_MEMORY) test_stack();
    }
    printf("%s: all six sets pass\n", argc ? basename(argv[0]) : "test");
    return 0;
}
