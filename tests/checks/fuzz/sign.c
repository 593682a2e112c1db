/* Fuzzes the decoder of private keys, loading and signing. The engines must agree on whether a key
 * loads. If it does, both signers must end with the same signature, which must verify. */
#include "input.h"

#include "codec/private_key.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t len, size_t max_len);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t len, size_t max_len, unsigned seed);

/* Returns the status of loading, and on success replaces `signature`. */
static falcon_status load_and_sign(buffer *signature, falcon_bytes input, falcon_engine engine)
{
    tour t = input_tour(&input, engine);
    if (t.plan.scheme != FALCON_SCHEME_FALCON) {
        t.options.format = FALCON_FORMAT_PADDED;
    }
    input_take(&input, &t.private_key, input.len);
    falcon_status status = tour_take(&t, STEP_LOAD);
    if (status == FALCON_OK) {
        tour_walk(&t, STEP_EXPAND, STEP_MAKE_PUBLIC);
        CHECK(tour_take(&t, STEP_SIGN_LOW_MEMORY) == FALCON_OK);
        buffer_replace(signature, t.signature.data, t.signature.len);
        tour_walk(&t, STEP_SIGN_EXPANDED, STEP_VERIFY_ENCODED);
        CHECK(memcmp(signature->data, t.signature.data, t.signature.len) == 0);
    } else {
        CHECK(status >= FALCON_ERR_KEY_HEADER && all_bytes_are(0, t.loaded.data, t.loaded.len));
    }
    tour_free(&t);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len)
{
    if (!input_has_key(data, len)) {
        return 0;
    }
    falcon_bytes input = {data, len};
    buffer best = {0}, emulated = {0};
    falcon_status status = load_and_sign(&best, input, FALCON_ENGINE_BEST);
    CHECK(load_and_sign(&emulated, input, FALCON_ENGINE_EMULATED) == status);
    CHECK(status != FALCON_OK || memcmp(best.data, emulated.data, best.len) == 0);
    free(best.data);
    free(emulated.data);
    return 0;
}

/* Adds +-x^shift f to F, unless a coefficient would leave its range. A solution of the NTRU
 * equation stays one, but is no longer reduced: no key generator makes these keys, yet they load.
 */
static void shear(int8_t *F, const int8_t *f, size_t shift, size_t n)
{
    int8_t sum[DEGREE(MAX_LOGN)];
    for (size_t i = 0; i < n; i++) {
        size_t at = (i + shift) % n;
        int value = F[at] + ((i + shift) & n ? -f[i] : f[i]);
        if (abs(value) > 127) {
            return;
        }
        sum[at] = (int8_t)value;
    }
    memcpy(F, sum, n);
}

/* Changing bytes hardly ever gives another key that loads, so one mutation in eight shears. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t len, size_t max_len, unsigned seed)
{
    if (seed % 8 == 0 && input_has_key(data, len)) {
        int8_t f[DEGREE(MAX_LOGN)], g[DEGREE(MAX_LOGN)], F[DEGREE(MAX_LOGN)];
        falcon_scheme scheme = input_scheme(data);
        size_t offset = input_key_offset(data);
        uint8_t *key = data + offset;
        unsigned logn = 0;
        if (key_check_frame(&logn, HEADER_PRIVATE_KEY, scheme, key, len - offset) == FALCON_OK &&
            private_key_decode(f, g, F, scheme, key, logn)) {
            for (unsigned shears = 1 + seed / 8 % 16; shears > 0; shears--) {
                seed = seed * 1664525 + 1013904223;
                shear(F, f, seed >> 16, DEGREE(logn));
            }
            private_key_encode(key, scheme, f, g, F, logn);
            return len;
        }
    }
    return LLVMFuzzerMutate(data, len, max_len);
}
