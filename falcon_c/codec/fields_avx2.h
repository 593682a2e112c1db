/* Decoding fixed-width fields, sixteen at a time. Eight fields fill a whole number of bytes. */
#ifndef FALCON_CODEC_FIELDS_AVX2_H
#define FALCON_CODEC_FIELDS_AVX2_H

#include <immintrin.h>

#include "codec/fields.h"

/* How to bring four fields of each half of a vector to the bottom of its 32-bit lanes. */
typedef struct {
    __m256i bytes, shifts;
} field_picker;

FORCE_INLINE field_picker fields_picker(int first, field_format format)
{
    __m256i index =
        _mm256_add_epi32(_mm256_setr_epi32(0, 1, 2, 3, 0, 1, 2, 3), _mm256_set1_epi32(first));
    __m256i bit = _mm256_mullo_epi16(index, _mm256_set1_epi32(format.bits));
    __m256i byte = _mm256_mullo_epi32(_mm256_srli_epi32(bit, 3), _mm256_set1_epi32(0x01010101));
    __m256i skip = _mm256_and_si256(bit, _mm256_set1_epi32(7));
    if (format.low_first) {
        return (field_picker){_mm256_add_epi8(byte, _mm256_set1_epi32(0x03020100)), skip};
    }
    return (field_picker){_mm256_add_epi8(byte, _mm256_set1_epi32(0x00010203)),
                          _mm256_sub_epi32(_mm256_set1_epi32(32 - format.bits), skip)};
}

FORCE_INLINE __m256i fields_pick(__m256i bytes, field_picker picker)
{
    __m256i fields = _mm256_srlv_epi32(_mm256_shuffle_epi8(bytes, picker.bytes), picker.shifts);
    return _mm256_blend_epi16(fields, _mm256_setzero_si256(), 0xAA);
}

/* Sixteen bytes from an offset; those beyond len are arbitrary. Requires: len >= 16. */
FORCE_INLINE __m128i fields_load(const uint8_t *in, size_t len, size_t offset)
{
    if (LIKELY(offset + 16 <= len)) {
        return _mm_loadu_si128((const __m128i *)(in + offset));
    }
    const __m128i in_order = _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    return _mm_shuffle_epi8(_mm_loadu_si128((const __m128i *)(in + len - 16)),
                            _mm_add_epi8(in_order, _mm_set1_epi8((char)(offset + 16 - len))));
}

/* Bounds: a field and the bits before it in its first byte are at most 21, of the 32 picked. */
static inline uint32_t fields_decode_avx2(int16_t *values, const uint8_t *in, size_t count,
                                          field_format format)
{
    if (count % 32 != 0) {
        return fields_decode_portable(values, in, count, format);
    }
    size_t len = fields_size(count, format.bits), offset = 0;
    const field_picker front = fields_picker(0, format), back = fields_picker(4, format);
    const __m256i mask = _mm256_set1_epi16((short)((1 << format.bits) - 1));
    const __m256i min = _mm256_set1_epi16(format.min);
    __m256i largest = min;
    for (size_t i = 0; i < count; i += 16, offset += 2 * (size_t)format.bits) {
        __m256i bytes = _mm256_setr_m128i(fields_load(in, len, offset),
                                          fields_load(in, len, offset + format.bits));
        __m256i fields = _mm256_packus_epi32(fields_pick(bytes, front), fields_pick(bytes, back));
        __m256i value =
            _mm256_add_epi16(_mm256_and_si256(_mm256_sub_epi16(fields, min), mask), min);
        _mm256_storeu_si256((__m256i *)(values + i), value);
        largest = _mm256_max_epi16(largest, value);
    }
    __m256i excess = _mm256_cmpgt_epi16(largest, _mm256_set1_epi16(format.max));
    return ~ct_nonzero32((uint32_t)_mm256_movemask_epi8(excess));
}

#endif
