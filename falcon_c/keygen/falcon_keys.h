/* Falcon's parameter sets, and its encoded key pairs. */
#ifndef FALCON_KEYGEN_FALCON_KEYS_H
#define FALCON_KEYGEN_FALCON_KEYS_H

#include "codec/private_key.h"
#include "codec/public_key.h"
#include "keygen/search.h"
#include "tables/ntru_bounds.h"

/* The first leaf of the Falcon tree is ||f||^2 + ||g||^2. On some CPUs, the square root of this one
 * and the division by it end early. */
#define LEAKY_LEAF (1 << 14)

static inline int16_t *take_modq_values(arena *memory, const int8_t *a, unsigned logn)
{
    int16_t *values = TAKE(memory, int16_t, DEGREE(logn));
    modq_from_small(values, a, logn);
    ntt_forward(values, logn);
    return values;
}

static inline uint32_t f_is_invertible(const ntru_basis *basis, const ntru_plan *plan,
                                       arena scratch)
{
    return ntt_invertible(take_modq_values(&scratch, basis->f, plan->logn), plan->logn);
}

static inline ntru_plan falcon_key_plan(unsigned logn)
{
    return (ntru_plan){.logn = logn,
                       .q = FALCON_Q,
                       .limit = INT8_MAX,
                       .least_resultant_bits = falcon_least_resultant_bits[logn],
                       .bits = falcon_tower_bits[logn]};
}

/* The largest magnitude that the encoding of f and g holds. */
FORCE_INLINE int32_t falcon_coefficient_limit(unsigned logn)
{
    return (1 << (key_field_bits[logn] - 1)) - 1;
}

/* Below degree 256, a coefficient is a sum of draws for that degree. */
static inline ntru_set falcon_key_set(falcon_scheme scheme, unsigned logn)
{
    static const coefficient_distribution distributions[] = {
        {falcon_thresholds_256, FALCON_RANGE_256, 0, 0, true},
        {falcon_thresholds_512, FALCON_RANGE_512, 0, 0, true},
        {falcon_thresholds_1024, FALCON_RANGE_1024, 0, 0, true}};
    const coefficient_distribution summed = {falcon_thresholds_256, FALCON_RANGE_256,
                                             (uint8_t)(8 - logn),
                                             (uint8_t)falcon_coefficient_limit(logn), false};
    return (ntru_set){.plan = falcon_key_plan(logn),
                      .distribution = logn < 8 ? summed : distributions[logn - 8],
                      .f_weight = 1,
                      .max_sqnorm = MAX_KEY_SQNORM,
                      .leaky_sqnorm = LEAKY_LEAF,
                      .max_inverse_mean = rules_of(scheme)->tight_key_filter
                                              ? FALCON_TIGHT_INVERSE_MEAN
                                              : FALCON_INVERSE_MEAN,
                      .is_invertible = f_is_invertible};
}

/* public_key may be null. */
NO_INLINE void key_pair_encode(uint8_t *private_key, uint8_t *public_key, const ntru_basis *basis,
                               falcon_scheme scheme, unsigned logn, arena scratch)
{
    int8_t *F = TAKE(&scratch, int8_t, DEGREE(logn));
    for (size_t i = 0; i < DEGREE(logn); i++) {
        F[i] = (int8_t)basis->F[i];
    }
    private_key_encode(private_key, scheme, basis->f, basis->g, F, logn);
    bool stores_hash = rules_of(scheme)->stores_key_hash;
    if (public_key == NULL) {
        if (!stores_hash) {
            return;
        }
        public_key = TAKE(&scratch, uint8_t, public_key_size(logn));
    }
    int16_t *h = take_modq_values(&scratch, basis->g, logn);
    (void)ntt_divide(h, h, take_modq_values(&scratch, basis->f, logn), logn);
    public_key_encode(public_key, scheme, h, logn);
    DECLASSIFY(public_key, public_key_size(logn)); /* it is the public key */
    if (stores_hash) {
        public_key_hash(private_key + private_key_size(scheme, logn) - KEY_HASH_BYTES, public_key,
                        logn);
    }
}

/* Keygen, but for the Falcon tree, which signing builds from the encoded key. */
static inline falcon_status key_pair_generate(uint8_t *private_key, uint8_t *public_key,
                                              falcon_scheme scheme, unsigned logn,
                                              const falcon_generator *generator, arena memory)
{
    const ntru_set set = falcon_key_set(scheme, logn);
    key_stream stream;
    ntru_basis basis;
    key_stream_start(&stream, generator, scheme, logn, memory);
    falcon_status status = ntru_search(&basis, NULL, NULL, &set, &stream, &memory);
    wipe(&stream, sizeof stream);
    if (status == FALCON_OK) {
        key_pair_encode(private_key, public_key, &basis, scheme, logn, memory);
    }
    return status;
}

#endif
