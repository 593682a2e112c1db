/* The Cortex-M4 kernels of modq/coefficients.h, in pairs_m4.S. */
#ifndef FALCON_MODQ_COEFFICIENTS_M4_H
#define FALCON_MODQ_COEFFICIENTS_M4_H

#include "modq/coefficients.h"

void falcon_m4_modq_subtract(int16_t *out, const int16_t *a, const int16_t *b, unsigned logn);
uint64_t falcon_m4_bounded_sqnorm(const int16_t *a, int16_t limit, unsigned logn);

#endif
