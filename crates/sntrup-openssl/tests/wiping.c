/* Once its objects are freed, no piece of a private key or a secret is anywhere in the process. */

#include "harness.h"

/* A piece of a secret, inverted so that it is not itself a copy. Of a 32-byte secret it has what
 * both freeing and X25519's clamping would leave. */
typedef unsigned char trace[15];

static trace traces[8];
static size_t trace_count;

static void remember(const volatile unsigned char *secret) {
    CHECK(trace_count < COUNT(traces));
    for (size_t i = 0; i < sizeof(trace); i++) traces[trace_count][i] = ~secret[i];
    trace_count++;
}

static bool has_copy(const unsigned char *memory, size_t len) {
    for (size_t t = 0; t < trace_count; t++) {
        for (size_t at = 0; at + sizeof(trace) <= len; at++) {
            size_t i = 0;
            while (i < sizeof(trace) && (memory[at + i] ^ traces[t][i]) == 0xFF) i++;
            if (i == sizeof(trace)) return true;
        }
    }
    return false;
}

/* Runs `body` below a gap, so that what comes next does not overwrite its frames. */
static void __attribute__((noinline)) deep(void (*body)(void)) {
    volatile unsigned char gap[160 << 10];
    gap[0] = 0;
    body();
    (void)gap[0];
}

static const struct group *group;
static EVP_PKEY *key;
static bytes sk, ciphertext, secret;

static void do_generate(void) { key = generate(group->name); }

static void do_export(void) {
    sk.len = sizeof sk.data;
    CHECK(EVP_PKEY_get_raw_private_key(key, sk.data, &sk.len));
    /* X25519's scalar or else f, then 1/g, then the string for rejections. */
    remember(sk.data + 16);
    remember(sk.data + group->bits / 4 + 64);
    remember(sk.data + sk.len - 64);
}

static void do_import(void) {
    EVP_PKEY_free(key);
    CHECK((key = import(group->name, NULL, &sk)) != NULL);
}

static void do_encapsulate(void) {
    CHECK(encapsulate(key, &ciphertext, &secret));
    remember(secret.data + 16);
    remember(secret.data + secret.len - 16);
}

static void do_decapsulate(void) { CHECK(decapsulate(key, &ciphertext, &secret)); }

static void write_file(const char *syntax, const char *cipher) {
    if (has_files(group)) CHECK(BIO_free(encode(key, EVP_PKEY_KEYPAIR, syntax, NULL, cipher)));
}

/* Encrypting is slow by design, so one set does it. */
static void do_encrypt(void) { write_file("PEM", group->bits == 761 ? "aes-256-cbc" : NULL); }

static void do_print(void) { write_file("TEXT", NULL); }

/* OpenSSL's own decoders do not wipe their copies of a file. */
static void do_write_and_read(void) {
    if (!has_files(group)) return;
    BIO *file = encode(key, EVP_PKEY_KEYPAIR, "DER", NULL, NULL);
    CHECK(is_read_by_ours_alone(group->name, "structure=PrivateKeyInfo", file));
}

static void (*const STEPS[])(void) = {do_generate,    do_export,  do_import, do_encapsulate,
                                      do_decapsulate, do_encrypt, do_print,  do_write_and_read};

/* One step runs deep in the stack, where no later step's sweep can hide what it leaves. */
static void run_steps(size_t deep_step) {
    trace_count = 0;
    for (size_t i = 0; i < COUNT(STEPS); i++) i == deep_step ? deep(STEPS[i]) : STEPS[i]();
    OPENSSL_cleanse(&sk, sizeof sk);
    OPENSSL_cleanse(&secret, sizeof secret);
}

void test_wiping(void) {
    load("");
    EACH_GROUP(g) {
        group = g;
        for (size_t step = 0; step < COUNT(STEPS); step++) {
            run_steps(step);
            /* The search must find a key that is still alive. */
            CHECK(find_mapping(has_copy) != NULL);
            EVP_PKEY_free(key);
            const char *place = find_mapping(has_copy);
            if (place) fprintf(stderr, "%s, step %zu: %s\n", g->name, step, place);
            CHECK(place == NULL);
        }
    }
    unload();
}
