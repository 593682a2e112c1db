/* The Cortex-M4 kernel of bignum/wide.h, in wide_m4.S. */
#ifndef FALCON_BIGNUM_WIDE_M4_H
#define FALCON_BIGNUM_WIDE_M4_H

#include "bignum/wide.h"

int64_t falcon_m4_limbs_dot(const int32_t *a, const int32_t *b, size_t count);

#endif
