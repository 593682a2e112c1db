/* Makes a Falcon-512 key, signs a message and verifies it. Run it with `make example`. */
#include <stdio.h>
#include <stdlib.h>

#include "falcon.h"
#include "falcon_sizes.h"

#define SCHEME FALCON_SCHEME_FALCON
#define LOGN 9

/* One workspace serves each call in turn. A union is as large as the largest. */
static union {
    uint8_t keygen[FALCON_SIZE(WORK_KEYGEN, SCHEME, LOGN)];
    uint8_t load[FALCON_SIZE(WORK_LOAD, SCHEME, LOGN)];
    uint8_t sign[FALCON_SIZE(WORK_SIGN_LOW_MEMORY, SCHEME, LOGN)];
    uint8_t verify[FALCON_SIZE(WORK_VERIFY, SCHEME, LOGN)];
} work;

static void require(falcon_status status)
{
    if (status != FALCON_OK) {
        fprintf(stderr, "error: %s\n", falcon_status_text(status));
        exit(1);
    }
}

int main(void)
{
    static const uint8_t message[] = "hello";
    uint8_t private_key[FALCON_SIZE(PRIVATE_KEY, SCHEME, LOGN)];
    uint8_t public_key[FALCON_SIZE(PUBLIC_KEY, SCHEME, LOGN)];
    uint8_t signature[FALCON_SIZE(SIGNATURE_COMPRESSED, SCHEME, LOGN)];
    size_t private_len = sizeof private_key, public_len = sizeof public_key;
    size_t signature_len = sizeof signature;

    require(falcon_keygen(FALCON_ENGINE_BEST, SCHEME, LOGN, NULL, private_key, &private_len,
                          public_key, &public_len, &work, sizeof work));

    size_t key_size = falcon_size(FALCON_SIZE_LOADED_PRIVATE_KEY, SCHEME, LOGN);
    falcon_private_key *key = malloc(key_size);
    require(falcon_load_private_key(key, key_size, FALCON_ENGINE_BEST, SCHEME, private_key,
                                    private_len, &work, sizeof work));
    require(falcon_sign(key, NULL, NULL, message, sizeof message, signature, &signature_len, &work,
                        sizeof work));
    falcon_wipe(private_key, sizeof private_key);
    falcon_wipe(key, key_size);
    free(key);

    require(falcon_verify_encoded(FALCON_ENGINE_BEST, SCHEME, public_key, public_len, NULL,
                                  signature, signature_len, message, sizeof message, &work,
                                  sizeof work));
    printf("a signature of %zu bytes verifies\n", signature_len);
    return 0;
}
