/* BaseSampler, a half Gaussian of width sigma_max, and the proposal that SamplerZ makes from it. */
#ifndef FALCON_SAMPLER_BASE_H
#define FALCON_SAMPLER_BASE_H

#include "base/bytes.h"
#include "base/ct.h"
#include "tables/base_sampler.h"

/* A trial is one pass through SamplerZ's loop. In the specification's order its random bytes are a
 * little-endian 72-bit value for BaseSampler, a byte for the sign, and a big-endian 64-bit uniform
 * number for BerExp. */
#define TRIAL_SIGN_OFFSET 9
#define TRIAL_UNIFORM_OFFSET 10
#define TRIAL_BYTES 18

#define BASE_SAMPLE_MAX 18

/* BaseSampler: z0, the number of entries of the table RCDT that exceed the trial's value.
 * Secret: the value and the result. */
static inline int32_t base_sample(const uint8_t *trial)
{
    int32_t low = (int32_t)(load_le32(trial) & 0xFFFFFF);
    int32_t middle = (int32_t)(load_le32(trial + 2) >> 8);
    int32_t high = (int32_t)(load_le32(trial + 5) >> 8);
    int32_t borrows = 0;
    for (size_t k = 0; k < sizeof rcdt_low / sizeof *rcdt_low; k++) {
        int32_t partial = middle - rcdt_middle[k] + ((low - rcdt_low[k]) >> 24);
        borrows += (high - rcdt_high[k] + (partial >> 24)) >> 24;
    }
    return -borrows;
}

/* The proposal z: 1 + z0 if `sign` is odd, and -z0 if it is even. */
FORCE_INLINE int32_t base_proposal(int32_t z0, uint32_t sign)
{
    int32_t negative = (int32_t)ct_opaque32((sign & 1) - 1);
    return (z0 ^ negative) + 1;
}

#endif
