/* Makes a Falcon-512 key, signs a message and verifies it. Run it with `make example`. */
#include <stdio.h>
#include <stdlib.h>

#include "falcon.h"

#define LOGN 9
#define SIZE(item) falcon_size(FALCON_SIZE_##item, FALCON_SCHEME_FALCON, LOGN)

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
    static uint8_t private_key[1281], public_key[897], signature[752], work[65536];
    size_t private_len = sizeof private_key, public_len = sizeof public_key;
    size_t signature_len = sizeof signature;

    require(falcon_keygen(FALCON_ENGINE_BEST, FALCON_SCHEME_FALCON, LOGN, NULL, private_key,
                          &private_len, public_key, &public_len, work, sizeof work));

    falcon_private_key *key = malloc(SIZE(LOADED_PRIVATE_KEY));
    require(falcon_load_private_key(key, SIZE(LOADED_PRIVATE_KEY), FALCON_ENGINE_BEST,
                                    FALCON_SCHEME_FALCON, private_key, private_len, work,
                                    sizeof work));
    require(falcon_sign(key, NULL, NULL, message, sizeof message, signature, &signature_len, work,
                        sizeof work));
    falcon_wipe(private_key, sizeof private_key);
    falcon_wipe(key, SIZE(LOADED_PRIVATE_KEY));
    free(key);

    require(falcon_verify_encoded(FALCON_ENGINE_BEST, FALCON_SCHEME_FALCON, public_key, public_len,
                                  NULL, signature, signature_len, message, sizeof message, work,
                                  sizeof work));
    printf("a signature of %zu bytes verifies\n", signature_len);
    return 0;
}
