/* The Cortex-M4 kernels of modq/ntt31.h, in ntt31_m4.S. */
#ifndef FALCON_MODQ_NTT31_M4_H
#define FALCON_MODQ_NTT31_M4_H

#include "modq/ntt31.h"

_Static_assert(offsetof(prime31, p_inverse) == 4 && offsetof(prime31, roots) == 8 &&
                   offsetof(prime31, scales) == 8 + sizeof(void *),
               "ntt31_m4.S reads this layout");
void falcon_m4_ntt31_forward(int32_t *a, unsigned logn, const prime31 *modulus);
void falcon_m4_ntt31_inverse(int32_t *a, unsigned logn, const prime31 *modulus);

#endif
