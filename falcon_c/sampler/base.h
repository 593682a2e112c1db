/* The base sampler: a half Gaussian of width sigma_max, and the proposal made from it. */
#ifndef FALCON_SAMPLER_BASE_H
#define FALCON_SAMPLER_BASE_H

#include "base/bytes.h"
#include "base/ct.h"
#include "base/kernels.h"
#include "tables/base_sampler.h"

#define BASE_SAMPLE_MAX 18

/* How many entries of the table exceed the little-endian 72-bit value at `trial`: 0 to 18.
 * Secret: the value and the result. */
FORCE_INLINE int32_t base_sample_portable(const uint8_t *trial)
{
    int32_t low = (int32_t)(load_le32(trial) & 0xFFFFFF);
    int32_t middle = (int32_t)(load_le32(trial + 2) >> 8);
    int32_t high = (int32_t)(load_le32(trial + 5) >> 8);
    int32_t borrows = 0;
    for (size_t k = 0; k < sizeof base_tail_low / sizeof *base_tail_low; k++) {
        int32_t partial = middle - base_tail_middle[k] + ((low - base_tail_low[k]) >> 24);
        borrows += (high - base_tail_high[k] + (partial >> 24)) >> 24;
    }
    return -borrows;
}

/* 1 + y if the sign byte is odd, and -y if it is even. */
FORCE_INLINE int32_t base_proposal(int32_t y, uint32_t sign_byte)
{
    int32_t negative = (int32_t)ct_opaque32((sign_byte & 1) - 1);
    return (y ^ negative) + 1;
}

#include SAMPLER_BASE_KERNELS

#endif
