/* Kernels on arrays of positive reals, in place. Results are correctly rounded. `count` is a power
 * of two. Secret: all values. */
#ifndef FALCON_REAL_REALS_H
#define FALCON_REAL_REALS_H

#include "base/kernels.h"
#include "real/real.h"

static inline void reals_invert_portable(real *values, size_t count)
{
    for (size_t k = 0; k < count; k++) {
        values[k] = real_inverse(values[k]);
    }
}

static inline void reals_sqrt_portable(real *values, size_t count)
{
    for (size_t k = 0; k < count; k++) {
        values[k] = real_sqrt(values[k]);
    }
}

#include REAL_REALS_KERNELS

#endif
