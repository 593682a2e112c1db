/* The Cortex-M4 kernel of codec/fields.h, in decode_m4.S. */
#ifndef FALCON_CODEC_FIELDS_M4_H
#define FALCON_CODEC_FIELDS_M4_H

#include "codec/fields.h"
#include "codec/decode_m4.h"

typedef uint32_t fields_loop(int16_t *values, const uint8_t *last_word, int32_t position,
                             const int16_t *end, int32_t min, int32_t max, unsigned bits);
fields_loop falcon_m4_fields_high_first, falcon_m4_fields_low_first;

static inline uint32_t fields_decode_m4(int16_t *values, const uint8_t *in, size_t count,
                                        field_format format)
{
    decoder_input input;
    decoder_input_set(&input, in, fields_size(count, format.bits));
    uint32_t excess = (format.low_first ? falcon_m4_fields_low_first : falcon_m4_fields_high_first)(
        values, input.last_word, -(int32_t)input.bits_before, values + count, format.min,
        format.max, format.bits);
    wipe(input.extended, sizeof input.extended);
    uint32_t fill = decoder_fill(in, count * format.bits, format.low_first);
    return ~(ct_sign32(excess) | ct_nonzero32(fill));
}

#endif
