/* What the two C programs share. Run them from the top of the repository. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(holds) ((holds) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #holds), exit(1)))

typedef struct {
    size_t len;
    unsigned char data[4096];
} bytes;

static bytes stored(const char *name, const char *extension) {
    char path[80];
    snprintf(path, sizeof path, "tests/released/files/%s.%s", name, extension);
    FILE *stream = fopen(path, "rb");
    CHECK(stream != NULL);
    bytes file;
    file.len = fread(file.data, 1, sizeof file.data, stream);
    CHECK(fclose(stream) == 0);
    return file;
}
