/* The two Gram-Schmidt norms of a basis. If both squares are at most 1.17^2 q, every leaf of the
 * Falcon tree lies between q / 1.17^2 and 1.17^2 q, because a leaf lies between the harmonic and
 * arithmetic means of the values above it. The sampler's widths are then within its range.
 * Secret: the polynomials and the verdicts, which are masks. */
#ifndef FALCON_SIGN_KEY_CHECK_H
#define FALCON_SIGN_KEY_CHECK_H

#include "base/arena.h"
#include "real/fft.h"
#include "real/reals.h"
#include "tables/signing_constants.h"

static inline uint32_t first_norm_is_short(const int8_t *f, const int8_t *g, unsigned logn)
{
    uint32_t sum = 0; /* at most 2^25 */
    for (size_t i = 0; i < DEGREE(logn); i++) {
        sum += (uint32_t)(f[i] * f[i] + g[i] * g[i]);
    }
    return ~ct_sign32(MAX_KEY_SQNORM - sum);
}

/* The square is q^2 times the mean of 1 / a over the values of a = f f* + g g*. Destroys those. */
static inline uint32_t second_norm_is_short_from(real *a, unsigned logn)
{
    /* A value below 1 fails the bound by itself. Raising it to 1 keeps the division in range. */
    const uint64_t one = real_bits(REAL_ONE);
    for (size_t k = 0; k < FFT_SLOTS(logn); k++) {
        uint64_t bits = real_bits(a[k]);
        a[k] = real_from_bits(ct_select64(ct_sign64(bits | (bits - one)), one, bits));
    }
    reals_invert(a, FFT_SLOTS(logn));
    real sum = REAL_ZERO;
    for (size_t k = 0; k < FFT_SLOTS(logn); k++) {
        sum = real_add(sum, a[k]);
    }
    return real_less(sum,
                     real_mul(max_mean_inverse_power, real_from_int((int64_t)FFT_SLOTS(logn))));
}

/* For keys from a seed, whose verdicts must keep this rounding. Takes two blocks of 8n bytes. */
static inline uint32_t second_norm_is_short(const int8_t *f, const int8_t *g, unsigned logn,
                                            arena scratch)
{
    cplx *f_values = TAKE(&scratch, cplx, FFT_SLOTS(logn));
    cplx *g_values = TAKE(&scratch, cplx, FFT_SLOTS(logn));
    fft_from_small(f_values, f, logn);
    fft_from_small(g_values, g, logn);
    real *a = (real *)f_values; /* value k replaces a part of slot k / 2 */
    for (size_t k = 0; k < FFT_SLOTS(logn); k++) {
        a[k] = real_add(cplx_sqnorm(g_values[k]), cplx_sqnorm(f_values[k]));
    }
    return second_norm_is_short_from(a, logn);
}

#endif
