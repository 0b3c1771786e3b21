#ifndef CHECK_H
#define CHECK_H

#include <openssl/err.h>
#include <stdio.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Ends the program unless the condition holds, and shows OpenSSL's errors. */
#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)

static inline void check(int holds, const char *condition, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: %s does not hold\n", file, line, condition);
    ERR_print_errors_fp(stderr);
    _exit(1);
}

#endif
