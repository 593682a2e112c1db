/* What research/ntru.c needs of an engine. The contracts are those of research/ntru.h. */
#ifndef FALCON_RESEARCH_ENGINE_NTRU_OPS_H
#define FALCON_RESEARCH_ENGINE_NTRU_OPS_H

#include "base/arena.h"
#include "dispatch/select.h"
#include "research/ntru.h"

typedef struct {
    falcon_status (*draw)(int32_t *out, falcon_ntru_family family, unsigned logn,
                          const falcon_generator *generator, arena memory);
    falcon_status (*keygen)(int32_t *out, uint32_t *counts, falcon_ntru_family family,
                            unsigned logn, const falcon_generator *generator, arena memory);
    unsigned (*solve)(int32_t *out, const int8_t *pair, int32_t q, unsigned logn, arena memory);
    unsigned (*survey)(falcon_ntru_sizes *sizes, const int8_t *pair, int32_t q, unsigned logn,
                       arena memory);
    void (*decode)(int32_t *out, falcon_scheme scheme, const uint8_t *encoded, unsigned logn,
                   arena memory);
} ntru_ops;
DECLARE_ENGINE_TABLES(ntru_ops)

#endif
