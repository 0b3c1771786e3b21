#include "harness.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/syscall.h>

const struct group GROUPS[] = {
    {"x25519_sntrup761", 0xFE71, 761, 128, 1190, 1795, 1071, 64},
    {"x25519_sntrup857", 0xFE72, 857, 128, 1354, 2031, 1216, 64},
    {"sntrup653", 0xFE60, 653, 128, 994, 1518, 897, 32},
    {"sntrup761", 0xFE00, 761, 128, 1158, 1763, 1039, 32},
    {"sntrup857", 0xFE01, 857, 128, 1322, 1999, 1184, 32},
    {"sntrup953", 0xFE63, 953, 192, 1505, 2254, 1349, 32},
    {"sntrup1013", 0xFE64, 1013, 192, 1623, 2417, 1455, 32},
    {"sntrup1277", 0xFE65, 1277, 256, 2067, 3059, 1847, 32},
};

_Thread_local OSSL_LIB_CTX *library;
bool (*_Atomic on_getrandom)(void);
atomic_int getrandom_calls;

bool same(const bytes *a, const bytes *b) {
    return a->len == b->len && memcmp(a->data, b->data, a->len) == 0;
}

bytes read_file(const char *path) {
    FILE *stream = fopen(path, "rb");
    CHECK(stream != NULL);
    bytes file;
    file.len = fread(file.data, 1, sizeof file.data, stream);
    CHECK(file.len > 0 && !fclose(stream));
    return file;
}

void load(const char *settings) {
    int file = memfd_create("openssl.cnf", 0);
    CHECK(dprintf(file,
                  "openssl_conf = init\n[init]\nproviders = providers\n"
                  "[providers]\ndefault = builtin\nsntrup = ours\n[builtin]\nactivate = 1\n"
                  "[ours]\nmodule = libsntrup_openssl.so\nactivate = 1\n%s\n",
                  settings) > 0);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    library = OSSL_LIB_CTX_new();
    CHECK(OSSL_LIB_CTX_load_config(library, path));
    close(file);
}

void unload(void) {
    OSSL_LIB_CTX_free(library);
    library = NULL;
}

static EVP_PKEY *generate_after(int (*init)(EVP_PKEY_CTX *), const char *name) {
    EVP_PKEY *key = NULL;
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(library, name, NULL);
    CHECK(init(ctx) == 1 && EVP_PKEY_CTX_set_group_name(ctx, name) == 1);
    EVP_PKEY_generate(ctx, &key);
    EVP_PKEY_CTX_free(ctx);
    return key;
}

EVP_PKEY *generate(const char *name) { return generate_after(EVP_PKEY_keygen_init, name); }

EVP_PKEY *generate_blank(const char *name) { return generate_after(EVP_PKEY_paramgen_init, name); }

static OSSL_PARAM octets(const char *name, const bytes *value) {
    return OSSL_PARAM_construct_octet_string(name, (void *)value->data, value->len);
}

EVP_PKEY *import(const char *name, const bytes *public_key, const bytes *private_key) {
    OSSL_PARAM params[] = {OSSL_PARAM_END, OSSL_PARAM_END, OSSL_PARAM_END}, *next = params;
    if (public_key) *next++ = octets("pub", public_key);
    if (private_key) *next = octets("priv", private_key);
    EVP_PKEY *key = NULL;
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(library, name, NULL);
    CHECK(EVP_PKEY_fromdata_init(ctx) == 1);
    EVP_PKEY_fromdata(ctx, &key, EVP_PKEY_KEYPAIR, params);
    EVP_PKEY_CTX_free(ctx);
    return key;
}

EVP_PKEY_CTX *context(EVP_PKEY *key) {
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(library, key, NULL);
    CHECK(ctx != NULL);
    return ctx;
}

bool encapsulate(EVP_PKEY *key, bytes *ciphertext, bytes *secret) {
    EVP_PKEY_CTX *ctx = context(key);
    ciphertext->len = secret->len = sizeof secret->data;
    bool done = EVP_PKEY_encapsulate_init(ctx, NULL) == 1 &&
                EVP_PKEY_encapsulate(ctx, ciphertext->data, &ciphertext->len, secret->data,
                                     &secret->len) == 1;
    EVP_PKEY_CTX_free(ctx);
    return done;
}

bool decapsulate(EVP_PKEY *key, const bytes *ciphertext, bytes *secret) {
    EVP_PKEY_CTX *ctx = context(key);
    secret->len = sizeof secret->data;
    bool done = EVP_PKEY_decapsulate_init(ctx, NULL) == 1 &&
                EVP_PKEY_decapsulate(ctx, secret->data, &secret->len, ciphertext->data,
                                     ciphertext->len) == 1;
    EVP_PKEY_CTX_free(ctx);
    return done;
}

bytes public_bytes(const EVP_PKEY *key) {
    bytes out = {.len = sizeof out.data};
    CHECK(EVP_PKEY_get_raw_public_key(key, out.data, &out.len) == 1);
    return out;
}

bytes private_bytes(const EVP_PKEY *key) {
    bytes out = {.len = sizeof out.data};
    CHECK(EVP_PKEY_get_raw_private_key(key, out.data, &out.len) == 1);
    return out;
}

void exchange(EVP_PKEY *sender, EVP_PKEY *receiver) {
    bytes ciphertext, sent, received;
    CHECK(encapsulate(sender, &ciphertext, &sent));
    CHECK(decapsulate(receiver, &ciphertext, &received));
    CHECK(same(&sent, &received));
}

void use(const char *name) {
    EVP_PKEY *key = generate(name);
    exchange(key, key);
    EVP_PKEY_free(key);
}

int draws_for(int keys, const char *name) {
    int before = getrandom_calls;
    while (keys--) EVP_PKEY_free(generate(name));
    return getrandom_calls - before;
}

void stock_up(const char *name) {
    draws_for(128, name);
    for (int takes = 0; !draws_for(1, name); takes++) CHECK(takes < 128);
}

const OSSL_DISPATCH *functions(const OSSL_PROVIDER *provider, int operation, const char *name) {
    int no_cache;
    const OSSL_ALGORITHM *algorithm = OSSL_PROVIDER_query_operation(provider, operation, &no_cache);
    while (strcmp(algorithm->algorithm_description, name)) CHECK((++algorithm)->algorithm_names != NULL);
    return algorithm->implementation;
}

const OSSL_DISPATCH *find(const OSSL_DISPATCH *table, int id) {
    while (table->function_id != id) CHECK(table++->function_id != 0);
    return table;
}

bool raised(const char *reason, const char *text) {
    const char *data = "";
    unsigned long error = ERR_peek_error_data(&data, NULL);
    const char *from = ERR_lib_error_string(error), *found = ERR_reason_error_string(error);
    if (!from || !found || strcmp(from, "sntrup") || strcmp(found, reason) || !strstr(data, text))
        return false;
    ERR_clear_error();
    return true;
}

const char *find_mapping(bool (*matches)(const unsigned char *memory, size_t len)) {
    static char maps[1 << 16];
    int file = open("/proc/self/maps", O_RDONLY);
    size_t len = 0;
    for (ssize_t got; (got = read(file, maps + len, sizeof maps - 1 - len)) > 0;) len += got;
    CHECK(len > 0 && len < sizeof maps - 1 && !close(file));
    maps[len] = 0;

    for (char *line = strtok(maps, "\n"); line; line = strtok(NULL, "\n")) {
        unsigned char *start, *end;
        char access[5];
        CHECK(sscanf(line, "%p-%p %4s", (void **)&start, (void **)&end, access) == 3);
        if (!strncmp(access, "rw", 2) && matches(start, end - start)) return line;
    }
    return NULL;
}

ssize_t getrandom(void *buffer, size_t len, unsigned flags) {
    Dl_info caller;
    CHECK(dladdr(__builtin_return_address(0), &caller));
    /* An empty request only probes for the system call. */
    if (len > 0 && strstr(caller.dli_fname, "libsntrup_openssl")) {
        bool (*hook)(void) = on_getrandom;
        getrandom_calls++;
        if (hook && !hook()) {
            errno = EIO;
            return -1;
        }
    }
    return syscall(SYS_getrandom, buffer, len, flags);
}
