/* The Cortex-M4 kernels of modq/pointwise.h, in pairs_m4.S. */
#ifndef FALCON_MODQ_POINTWISE_M4_H
#define FALCON_MODQ_POINTWISE_M4_H

#include "modq/pointwise.h"

void falcon_m4_ntt_multiply(int16_t *out, const int16_t *a, const int16_t *b, unsigned logn);
void falcon_m4_modp_multiply(int16_t *out, const int16_t *a, const int16_t *b, unsigned logn);

#endif
