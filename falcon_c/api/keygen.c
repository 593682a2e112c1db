/* Entry points of key generation. */
#include "api/secrets.h"
#include "codec/sizes.h"
#include "dispatch/keygen_ops.h"
#include "keygen/sizes.h"

typedef struct {
    uint8_t *private_key, *public_key;
    size_t *private_len, *public_len;
    falcon_scheme scheme;
    unsigned logn;
} key_outputs;

static falcon_status check_key_outputs(const key_outputs *out)
{
    if (!scheme_has_degree(out->scheme, out->logn)) {
        return FALCON_ERR_ARGUMENT;
    }
    TRY(check_output(out->private_key, out->private_len, private_key_size(out->scheme, out->logn)));
    return out->public_key == NULL
               ? FALCON_OK
               : check_output(out->public_key, out->public_len, public_key_size(out->logn));
}

/* The seed has been read when the keys are written, and the two lengths may share a variable. */
NO_INLINE falcon_status check_key_overlap(const key_outputs *out, region work, region seed,
                                          region generator)
{
    const region private_key = {out->private_key, private_key_size(out->scheme, out->logn)};
    const region public_key = {out->public_key, public_key_size(out->logn)};
    const size_t *public_len = out->public_key != NULL ? out->public_len : NULL;
    TRY(CHECK_APART(1, work, seed, generator));
    return CHECK_APART(3, work, private_key, public_key, REGION_OF(out->private_len),
                       REGION_OF(public_len));
}

static falcon_status finish_key_outputs(const key_outputs *out, falcon_status status)
{
    if (status == FALCON_OK) {
        *out->private_len = private_key_size(out->scheme, out->logn);
        if (out->public_key != NULL) {
            *out->public_len = public_key_size(out->logn);
        }
    }
    return status;
}

static falcon_status check_seed(const uint8_t *seed, size_t len)
{
    return seed != NULL && len >= FALCON_MIN_SEED_BYTES ? FALCON_OK : FALCON_ERR_ARGUMENT;
}

static falcon_status check_generator(const falcon_generator *generator)
{
    if (generator == NULL) {
        return FALCON_OK;
    }
    if (generator->kind == FALCON_GENERATOR_CALLBACK) {
        return generator->fill != NULL ? FALCON_OK : FALCON_ERR_ARGUMENT;
    }
    return (unsigned)generator->kind < FALCON_GENERATOR_CALLBACK
               ? check_seed(generator->seed, generator->seed_len)
               : FALCON_ERR_ARGUMENT;
}

falcon_status falcon_keygen(falcon_engine engine, falcon_scheme scheme, unsigned logn,
                            const falcon_generator *generator, uint8_t *private_key,
                            size_t *private_len, uint8_t *public_key, size_t *public_len,
                            void *work, size_t work_len)
{
    const key_outputs out = {private_key, public_key, private_len, public_len, scheme, logn};
    TRY(check_key_outputs(&out));
    TRY(check_generator(generator));
    size_t needed = keygen_workspace(logn);
    TRY(check_space(work, work_len, needed));
    bool has_seed = generator != NULL && generator->kind != FALCON_GENERATOR_CALLBACK;
    TRY(check_key_overlap(&out, REGION(work, needed),
                          has_seed ? REGION(generator->seed, generator->seed_len) : REGION(NULL, 0),
                          REGION_OF(generator)));
    const keygen_ops *ops = keygen_ops_for(engine_resolve(engine));
    if (ops == NULL) {
        return FALCON_ERR_ENGINE;
    }
    timing_mode mode = secret_call_begin();
    uint8_t seed[48];
    const falcon_generator seeded = {FALCON_GENERATOR_SHAKE256_X4, seed, sizeof seed, NULL, NULL};
    falcon_status status = generator == NULL ? falcon_system_random(seed, sizeof seed) : FALCON_OK;
    if (status == FALCON_OK) {
        status = ops->generate(private_key, public_key, scheme, logn,
                               generator == NULL ? &seeded : generator, arena_over(work, needed));
    }
    wipe(seed, sizeof seed);
    secret_call_end(mode, work, needed);
    return finish_key_outputs(&out, status);
}

falcon_status falcon_keygen_from_seed(falcon_engine engine, unsigned logn, const uint8_t *seed,
                                      size_t seed_len, uint8_t *private_key, size_t *private_len,
                                      uint8_t *public_key, size_t *public_len, void *work,
                                      size_t work_len)
{
    const key_outputs out = {private_key, public_key,           private_len,
                             public_len,  FALCON_SCHEME_FALCON, logn};
    TRY(check_key_outputs(&out));
    TRY(check_seed(seed, seed_len));
    size_t needed = keygen_from_seed_workspace(logn);
    TRY(check_space(work, work_len, needed));
    TRY(check_key_overlap(&out, REGION(work, needed), REGION(seed, seed_len), REGION(NULL, 0)));
    const from_seed_ops *ops = from_seed_ops_for(engine_resolve(engine));
    if (ops == NULL) {
        return FALCON_ERR_ENGINE;
    }
    timing_mode mode = secret_call_begin();
    falcon_status status =
        ops->from_seed(private_key, public_key, logn, seed, seed_len, arena_over(work, needed));
    secret_call_end(mode, work, needed);
    return finish_key_outputs(&out, status);
}
