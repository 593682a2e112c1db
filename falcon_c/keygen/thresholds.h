/* From random words to coefficients, by tables of a distribution function. Constant-time.
 * In key generation, a threshold is an entry of such a table. It has no part in BerExp. */
#ifndef FALCON_KEYGEN_THRESHOLDS_H
#define FALCON_KEYGEN_THRESHOLDS_H

#include "base/ct.h"
#include "base/kernels.h"
#include "tables/key_thresholds.h"

#define THRESHOLD_RUN 16

/* Each little-endian 16-bit word gives -range, plus 1 for each of the 2 * range thresholds that is
 * below it. Requires: count is a multiple of THRESHOLD_RUN. */
static inline void coefficients_from_words_portable(int8_t *out, const uint8_t *words, size_t count,
                                                    const uint16_t *thresholds, unsigned range)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t word = words[2 * i] | (uint32_t)words[2 * i + 1] << 8, below = 0;
        for (size_t k = 0; k < 2 * (size_t)range; k += 2) {
            below += (thresholds[k] - word) >> 31;
            below += (thresholds[k + 1] - word) >> 31;
        }
        out[i] = (int8_t)(below - range);
    }
}

/* 1 if threshold k is above the low 63 bits of the word, else 0. */
FORCE_INLINE uint32_t reference_is_above(size_t k, uint64_t word)
{
    return (uint32_t)(((word & INT64_MAX) - reference_thresholds[k]) >> 63);
}

/* Zero, the magnitude or its opposite, as the word decides. */
FORCE_INLINE int32_t reference_signed(uint64_t word, uint32_t magnitude)
{
    uint32_t nonzero = ct_opaque32(reference_is_above(0, word) - 1);
    uint32_t negative = (uint32_t)ct_sign64(word);
    return (int32_t)(((magnitude & nonzero) ^ negative) - negative);
}

/* One draw of the reference's key generation, at the width for degree 1024. */
static inline int32_t reference_draw_from_words_portable(uint64_t first, uint64_t second)
{
    uint32_t magnitude = 1;
    for (size_t k = 1; k < REFERENCE_THRESHOLDS; k++) {
        magnitude += reference_is_above(k, second);
    }
    return reference_signed(first, magnitude);
}

#include KEYGEN_THRESHOLDS_KERNELS

#endif
