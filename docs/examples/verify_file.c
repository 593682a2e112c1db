/* Verifies a Falcon-512 signature of standard input, in static memory. Linked statically, it
 * carries no code for signing or key generation.
 *
 *     verify_file RAW_PUBLIC_KEY RAW_SIGNATURE < MESSAGE */
#include <stdio.h>
#include <stdlib.h>

#include "falcon.h"
#include "falcon_sizes.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#define SCHEME FALCON_SCHEME_FALCON
#define LOGN 9

/* One byte more than the longest valid file, so that a longer one is refused and not cut short. */
static uint8_t encoded[FALCON_SIZE(PUBLIC_KEY, SCHEME, LOGN) + 1];
static uint8_t signature[FALCON_SIZE(SIGNATURE_COMPRESSED, SCHEME, LOGN) + 1];
static _Alignas(8) uint8_t key[FALCON_SIZE(LOADED_PUBLIC_KEY, SCHEME, LOGN)];
static _Alignas(8) uint8_t verifier[FALCON_SIZE(VERIFIER, SCHEME, LOGN)];
static uint8_t work[FALCON_SIZE(WORK_VERIFY, SCHEME, LOGN)];

static void require(falcon_status status)
{
    if (status != FALCON_OK) {
        fprintf(stderr, "%s\n", falcon_status_text(status));
        exit(status == FALCON_ERR_SIGNATURE ? 1 : 2);
    }
}

static size_t read_from(FILE *file, const char *name, uint8_t *out, size_t capacity)
{
    size_t len = file != NULL ? fread(out, 1, capacity, file) : 0;
    if (file == NULL || ferror(file)) {
        perror(name);
        exit(2);
    }
    return len;
}

static size_t read_file(const char *path, uint8_t *out, size_t capacity)
{
    FILE *file = fopen(path, "rb");
    size_t len = read_from(file, path, out, capacity);
    fclose(file);
    return len;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fprintf(stderr, "usage: verify_file RAW_PUBLIC_KEY RAW_SIGNATURE < MESSAGE\n");
        return 2;
    }
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
#endif
    size_t encoded_len = read_file(argv[1], encoded, sizeof encoded);
    size_t signature_len = read_file(argv[2], signature, sizeof signature);
    require(falcon_load_public_key((falcon_public_key *)key, sizeof key, FALCON_ENGINE_BEST, SCHEME,
                                   encoded, encoded_len));
    require(falcon_verifier_start((falcon_verifier *)verifier, sizeof verifier,
                                  (falcon_public_key *)key, NULL, signature, signature_len));
    while (!feof(stdin)) {
        uint8_t chunk[4096];
        size_t len = read_from(stdin, "standard input", chunk, sizeof chunk);
        require(falcon_verifier_update((falcon_verifier *)verifier, chunk, len));
    }
    require(falcon_verifier_finish((falcon_verifier *)verifier, work, sizeof work));
    puts("valid");
    return 0;
}
