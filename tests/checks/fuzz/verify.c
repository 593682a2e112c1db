/* Fuzzes the decoders of public keys and signatures, and verification: every engine and every way
 * to verify must give one verdict. The signature follows the key. */
#include "input.h"

static falcon_status verdict(falcon_bytes input, falcon_engine engine)
{
    tour t = input_tour(&input, engine);
    input_take(&input, &t.public_key, t.public_key.len);
    input_take(&input, &t.signature, input.len);
    t.signature_len = t.signature.len;

    falcon_status status = tour_take(&t, STEP_VERIFY_ENCODED);
    if (tour_load_public(&t) != FALCON_OK) {
        CHECK(status != FALCON_OK && status != FALCON_ERR_SIGNATURE);
    } else {
        for (step_id step = STEP_VERIFY; step <= STEP_VERIFIER; step++) {
            CHECK(tour_take(&t, step) == status);
        }
    }
    tour_free(&t);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len)
{
    if (input_has_key(data, len)) {
        falcon_bytes input = {data, len};
        falcon_status status = verdict(input, FALCON_ENGINE_BEST);
        CHECK(verdict(input, FALCON_ENGINE_EMULATED) == status);
    }
    return 0;
}
