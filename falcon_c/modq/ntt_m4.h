/* The Cortex-M4 kernels of modq/ntt.h, in ntt_m4.S. */
#ifndef FALCON_MODQ_NTT_M4_H
#define FALCON_MODQ_NTT_M4_H

#include "modq/ntt.h"
#include "tables/ntt_roots_m4.h"

void falcon_m4_ntt_forward(int16_t *a, unsigned logn, const uint32_t *roots);
void falcon_m4_ntt_inverse(int16_t *a, unsigned logn, const uint32_t *roots);

FORCE_INLINE void ntt_forward_m4(int16_t *a, unsigned logn)
{
    falcon_m4_ntt_forward(a, logn, ntt_roots_m4);
}

FORCE_INLINE void ntt_inverse_m4(int16_t *a, unsigned logn)
{
    falcon_m4_ntt_inverse(a, logn, ntt_roots_m4);
}

void falcon_m4_modp_forward(int16_t *a, unsigned logn, const uint32_t *roots);
void falcon_m4_modp_inverse(int16_t *a, unsigned logn, const uint32_t *roots);

FORCE_INLINE void modp_forward_m4(int16_t *a, unsigned logn)
{
    falcon_m4_modp_forward(a, logn, modp_roots_m4);
}

FORCE_INLINE void modp_inverse_m4(int16_t *a, unsigned logn)
{
    falcon_m4_modp_inverse(a, logn, modp_roots_m4);
}

#endif
