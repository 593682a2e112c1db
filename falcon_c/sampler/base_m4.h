/* The Cortex-M4 kernel of sampler/base.h, in base_m4.S. */
#ifndef FALCON_SAMPLER_BASE_M4_H
#define FALCON_SAMPLER_BASE_M4_H

#include "sampler/base.h"
#include "tables/base_sampler_m4.h"

int32_t falcon_m4_base_sample(const uint8_t *trial, const uint32_t *table);

FORCE_INLINE int32_t base_sample_m4(const uint8_t *trial)
{
    return falcon_m4_base_sample(trial, base_tails_m4);
}

#endif
