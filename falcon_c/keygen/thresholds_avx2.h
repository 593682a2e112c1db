/* From random words to coefficients with AVX2. */
#ifndef FALCON_KEYGEN_THRESHOLDS_AVX2_H
#define FALCON_KEYGEN_THRESHOLDS_AVX2_H

#include "keygen/thresholds.h"
#include "modq/lanes32_avx2.h"

/* Comparisons are signed, so both sides have their top bit flipped. */
FORCE_INLINE void threshold_runs_avx2(int8_t *out, const uint8_t *words, size_t runs,
                                      const uint16_t *thresholds, unsigned range)
{
    const __m256i top = _mm256_set1_epi16(INT16_MIN);
    __m256i flipped[4], values[4];
    UNROLL
    for (size_t run = 0; run < runs; run++) {
        flipped[run] = _mm256_xor_si256(lanes_load(words + 32 * run), top);
        values[run] = _mm256_set1_epi16((int16_t)(0 - range));
    }
    for (size_t k = 0; k < 2 * (size_t)range; k++) {
        __m256i threshold = _mm256_xor_si256(_mm256_set1_epi16((int16_t)thresholds[k]), top);
        UNROLL
        for (size_t run = 0; run < runs; run++) {
            values[run] =
                _mm256_sub_epi16(values[run], _mm256_cmpgt_epi16(flipped[run], threshold));
        }
    }
    UNROLL
    for (size_t run = 0; run < runs; run++) {
        _mm_storeu_si128((__m128i *)(out + 16 * run),
                         _mm_packs_epi16(_mm256_castsi256_si128(values[run]),
                                         _mm256_extracti128_si256(values[run], 1)));
    }
}

static inline void coefficients_from_words_avx2(int8_t *out, const uint8_t *words, size_t count,
                                                const uint16_t *thresholds, unsigned range)
{
    size_t i = 0;
    for (; i + 64 <= count; i += 64) {
        threshold_runs_avx2(out + i, words + 2 * i, 4, thresholds, range);
    }
    for (; i < count; i += 16) {
        threshold_runs_avx2(out + i, words + 2 * i, 1, thresholds, range);
    }
}

FORCE_INLINE int32_t reference_draw_from_words_avx2(uint64_t first, uint64_t second)
{
    _Static_assert(REFERENCE_THRESHOLDS % 4 == 2, "whole vectors must follow threshold 1");
    __m256i word = _mm256_set1_epi64x((int64_t)(second & INT64_MAX)),
            above = _mm256_setzero_si256();
    UNROLL
    for (size_t k = 2; k < REFERENCE_THRESHOLDS; k += 4) {
        above =
            _mm256_sub_epi64(above, _mm256_cmpgt_epi64(lanes_load(reference_thresholds + k), word));
    }
    return reference_signed(first,
                            1 + reference_is_above(1, second) + (uint32_t)lanes_sum64(above));
}

#endif
